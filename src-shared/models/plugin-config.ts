// Reads the `config.json` of the model-config plugin into model rules.
import { isNode, LineCounter, parseDocument } from 'yaml'
import * as z from 'zod'
import { type Message, message } from '../i18n/message.ts'
import { pathText, type PlanPath } from '../plan/fault.ts'
import { errorText, type Place, type Problem, Refusal } from '../problem.ts'
import { configTooLarge } from './config-file.ts'
import { MODEL_LIMITS, type ModelRule, modelRuleSchema } from './schema.ts'

const { match, provider, model, effort, note } = modelRuleSchema.shape
const orBlank = (field: z.ZodOptional<z.ZodString>): z.ZodType<string | undefined> =>
  field
    .nullable()
    .transform((text) => text || undefined)
    .optional()

const ruleSchema = z.looseObject({
  match,
  provider: orBlank(provider),
  model: orBlank(model),
  reasoningEffort: orBlank(effort),
  note: orBlank(note),
})
const configSchema = z.object({ enabled: z.boolean().nullish(), rules: z.array(ruleSchema).max(MODEL_LIMITS.rules) })

interface PluginConfig {
  rules: ModelRule[]
  /** What the file holds that works differently here. */
  notices: Message[]
}

/** Throws a `Refusal` that gives each fault with its place. */
export function readPluginConfig(text: string): PluginConfig {
  if (text.length > MODEL_LIMITS.fileBytes) throw configTooLarge()
  const { value, placeOf } = readJson(text)
  const { data, error } = configSchema.safeParse(value)
  if (!data) {
    const problems = error.issues.map((issue) => ({ message: describe(issue), place: placeOf(issue.path as PlanPath) }))
    throw new Refusal('input', problems)
  }
  const enabled = data.enabled !== false
  const notices = data.rules.flatMap((rule) => {
    const keys = Object.keys(rule).filter((key) => !Object.hasOwn(ruleSchema.shape, key))
    return keys.length > 0 ? [message('models.import.leftOut', { match: rule.match, keys })] : []
  })
  return {
    rules: data.rules.map((rule) => modelRuleSchema.parse({ ...rule, enabled, effort: rule.reasoningEffort })),
    notices: enabled ? notices : [message('models.import.switchedOff'), ...notices],
  }
}

/** By the YAML library, since `JSON.parse` knows no places. */
function readJson(text: string): { value: unknown; placeOf: (path: PlanPath) => Place } {
  const lineCounter = new LineCounter()
  // The search for repeated keys takes quadratic time, and JSON lets the last one win.
  const options = { schema: 'json', uniqueKeys: false, prettyErrors: false, logLevel: 'error', lineCounter } as const
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), options)
  const placeAt = (offset: number, path: PlanPath = []): Place => {
    const { line, col } = lineCounter.linePos(offset)
    return { path: pathText(path), line, column: col }
  }
  const placeOf = (path: PlanPath): Place => {
    const nearest = [path, path.slice(0, -1)].map((steps) => document.getIn(steps, true)).find(isNode)
    return placeAt(nearest?.range?.[0] ?? 0, path)
  }
  const notJson = (detail: string, offset: number): Problem[] => [
    { message: message('models.import.syntax', { detail }), place: placeAt(offset) },
  ]
  // Later faults mostly follow from the first.
  const [fault] = document.errors.toSorted((a, b) => a.pos[0] - b.pos[0])
  if (fault) throw new Refusal('input', notJson(complaintOfJson(text) ?? fault.message, fault.pos[0]))
  try {
    return { value: document.toJS(), placeOf }
  } catch (error) {
    throw new Refusal('input', notJson(errorText(error), 0))
  }
}

/** The YAML library would speak of YAML. */
function complaintOfJson(text: string): string | undefined {
  try {
    JSON.parse(text)
    return undefined
  } catch (error) {
    return errorText(error).replace(/ in JSON at position.*|, (\.\.\.)?".*/s, '')
  }
}

function describe(issue: z.core.$ZodIssue): Message {
  const [top, index, field] = issue.path
  if (issue.code === 'too_big') {
    return message(issue.origin === 'array' ? 'plan.tooMany' : 'plan.tooLong', { most: Number(issue.maximum) })
  }
  if (top === 'enabled') return message('plan.expectedSwitch')
  if (index === undefined) return message('models.import.noRules')
  return message(field === undefined || field === 'match' ? 'models.import.noMatch' : 'plan.expectedText')
}
