// From the text of a plan file, YAML or JSON, to a plan or to its faults with their lines.
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, visit } from 'yaml'
import { type Message, message } from '../i18n/message.ts'
import { errorText, type Place, type Problem, Refusal } from '../problem.ts'
import { checkPlan, type PlanRules } from './check.ts'
import { type PlanFault, type PlanPath, pathText, planTooLarge } from './fault.ts'
import { type Plan, PLAN_LIMITS } from './plan.ts'

const MOST_ALIASES = 10_000
/** A chat puts these around a plan that is copied from it. */
const FENCED = /^(\s*)```.*(\n[^]*\n)```\s*$/
/** Slips that cannot be seen, or that the YAML library blames on another line. */
const SLIP =
  /^ *(?:(?<tab>\t)(?![ \t]*["{}[\]/\t])|\t*(?<comment>\/\/)|(?:- +)?(?:\w+(?<colon>：)|(?:\w+:)?(?<space>[\u00a0\u3000])))/m

/** Throws a `Refusal` that lists every fault, in the order of the file. */
export function parsePlan(text: string, rules?: PlanRules): Plan {
  const { plan, problems } = readPlanText(text, rules)
  if (problems.length > 0) throw new Refusal('input', problems)
  return plan
}

/** What could be read, beside its faults. Throws a `Refusal` if the text is not YAML or JSON at all. */
export function readPlanText(text: string, rules?: PlanRules): { plan: Plan; problems: Problem[] } {
  const { value, locate } = readYaml(text)
  const { plan, faults } = checkPlan(value, rules)
  return { plan, problems: locate(faults) }
}

interface Written {
  value: unknown
  /** Gives each fault its line, in the order of the file. */
  locate: (faults: readonly PlanFault[]) => Problem[]
}

/** Throws a `Refusal` if the text is not YAML or JSON. */
export function readYaml(text: string): Written {
  if (text.length > PLAN_LIMITS.fileBytes) throw planTooLarge()
  const lineCounter = new LineCounter()
  const placeAt = (offset: number, path: PlanPath = []): Place => {
    const { line, col } = lineCounter.linePos(offset)
    return { path: pathText(path), line, column: col }
  }
  const source = text.replace(/\r\n?/g, '\n').replace(FENCED, '$1$2')
  // Every scalar is read as text, so `id: 1.10` and `verify: [true]` mean what they say.
  const documents = parseAllDocuments(source, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  }).filter(({ contents, errors }) => errors.length > 0 || !isScalar(contents) || contents.value)
  const [document, second] = documents
  if (!document) throw new Refusal('input', message('plan.notAPlan'))

  const syntax: Problem[] = document.errors.map((error) => ({
    message: message('plan.syntax', { detail: error.message }),
    place: placeAt(error.pos[0]),
  }))
  const slip = syntax.length > 0 || isScalar(document.contents) ? firstSlip(source) : undefined
  if (slip) syntax.unshift({ message: slip.message, place: placeAt(slip.offset) })
  if (second) syntax.push({ message: message('plan.twoDocuments'), place: placeAt(second.range[0]) })
  syntax.push(
    ...misreadScalars(document).map(({ offset, mark }) => ({
      message: message('plan.needsQuotes', { mark }),
      place: placeAt(offset),
    })),
  )
  if (syntax.length > 0) throw new Refusal('input', syntax)

  // It only tells an editor where the JSON Schema is.
  if (isMap(document.contents)) document.delete('$schema')
  const locate: Written['locate'] = (faults) =>
    faults
      .map((fault) => ({ ...fault, offset: offsetOf(document, fault.path) }))
      .toSorted((a, b) => a.offset - b.offset)
      .map((fault) => ({ message: fault.message, place: placeAt(fault.offset, fault.path) }))
  return { value: valueOf(document), locate }
}

function firstSlip(source: string): { offset: number; message: Message } | undefined {
  const found = SLIP.exec(source)
  const kind = (['tab', 'comment', 'colon', 'space'] as const).find((name) => found?.groups?.[name])
  return kind && found
    ? { offset: found.index + found[0].length - 1, message: message(`plan.slip.${kind}`) }
    : undefined
}

/** Globs that YAML takes for an alias, and the `!` of `! grep x`, which it would drop as a tag, inverting the check. */
function misreadScalars(document: Document): { offset: number; mark: string }[] {
  const anchors = new Set<string | undefined>()
  const found: { offset: number; mark: string }[] = []
  visit(document, {
    Node(_key, node) {
      const offset = node.range?.[0] ?? 0
      if (isAlias(node)) {
        if (!anchors.has(node.source)) found.push({ offset, mark: '*' })
        return
      }
      anchors.add(node.anchor)
      if (node.tag?.startsWith('!')) found.push({ offset, mark: '!' })
    },
  })
  return found
}

function valueOf(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES })
  } catch (error) {
    throw new Refusal('input', message('plan.syntax', { detail: errorText(error) }))
  }
}

/** Where the path is written, or as much of it as is. */
function offsetOf(document: Document, path: PlanPath): number {
  let node: unknown = document.contents
  let offset = 0
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined
    const item = isSeq(node) && typeof step === 'number' ? node.items[step] : undefined
    const written = pair?.key ?? item
    if (!isNode(written)) continue
    offset = written.range?.[0] ?? offset
    node = pair ? pair.value : item
  }
  return offset
}
