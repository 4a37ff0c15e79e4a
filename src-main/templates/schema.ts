// The keys that a template has besides those of a plan file.
import * as z from 'zod'
import { message } from '#shared/i18n/message.ts'
import { nearest, type PlanFault, type PlanPath } from '#shared/plan/fault.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { KNOWN_KEYS } from '#shared/plan/schema.ts'

const word = z.string().trim().min(1).max(PLAN_LIMITS.nameLength)
const about = z.preprocess((value) => value ?? undefined, z.string().trim().max(PLAN_LIMITS.textLength).optional())
const flag = z.stringbool().optional()
const most = z.coerce.number().int().min(1).optional()
const listOf = <Item>(item: z.ZodType<Item>, least = 0): z.ZodType<Item[]> =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item).min(least).max(PLAN_LIMITS.listLength))
/** Roles and phases ignore case, as in a plan. */
const name = word.toLowerCase()
const tableOf = <Value>(value: z.ZodType<Value>): z.ZodType<[string, Value][]> =>
  z.preprocess((table) => table ?? {}, z.record(word, value)).transform(Object.entries)

const quota = z.strictObject({ tasks: most, acceptance: most })
const section = z.strictObject({ heading: listOf(word, 1), column: listOf(word, 1).optional(), covered: flag })
const artifactRule = z.strictObject({ name: word, sections: listOf(section, 1) })
const variant = z.strictObject({
  about,
  /** Absent: all. */
  roles: listOf(name, 1).optional(),
  /** The ids of tasks to leave out. */
  skip: listOf(word).optional(),
  quota: quota.optional(),
  artifactsOnly: flag,
})

export const extrasSchema = z.strictObject({
  ...Object.fromEntries(KNOWN_KEYS.plan.map((key) => [key, z.unknown().optional()])),
  about,
  phases: listOf(name).optional(),
  artifactRules: listOf(artifactRule).optional(),
  quota: quota.optional(),
  artifactsOnly: flag,
  tiers: tableOf(variant),
  profiles: tableOf(variant),
  /** By role, who takes its tasks when it is not on the team. */
  standIns: tableOf(listOf(name)),
  /** By subject, the words in a goal that raise the suggested tier. */
  risks: tableOf(listOf(word)),
})

export type Extras = z.output<typeof extrasSchema>
export type Variant = z.output<typeof variant>

export function faultsOf(issue: z.core.$ZodIssue): PlanFault[] {
  const path = issue.path as PlanPath
  if (issue.code !== 'unrecognized_keys')
    return [{ path, message: message(`templates.expected.${expectation(issue)}`) }]
  const inner = [quota, section, artifactRule, variant].flatMap(({ shape }) => Object.keys(shape))
  const known = path.length === 0 ? Object.keys(extrasSchema.shape) : inner
  return issue.keys.map((key) => ({
    path: [...path, key],
    message: message('plan.unknownKey', {
      key,
      nearest:
        nearest(
          key,
          known.filter((one) => one !== key),
        ) ?? '',
    }),
  }))
}

function expectation(issue: z.core.$ZodIssue): 'count' | 'switch' | 'keys' | 'less' | 'text' {
  const [owner, key] = [issue.path.at(-2), issue.path.at(-1)]
  if (owner === 'quota') return 'count'
  if (key === 'covered' || key === 'artifactsOnly') return 'switch'
  if (issue.code === 'too_big') return 'less'
  return issue.code === 'invalid_type' && ['object', 'record'].includes(issue.expected) ? 'keys' : 'text'
}
