// The plan file as people write it. Nothing is required here, so that `check.ts` can name every fault at once.
import * as z from 'zod'
import { type Message, message } from '../i18n/message.ts'
import { nearest, type PlanFault, type PlanPath } from './fault.ts'
import { MOST_TASKS_EVER, PLAN_LIMITS, type SizeLimits } from './plan.ts'

const blankIsAbsent = (value: unknown): unknown => {
  const text = typeof value === 'number' || typeof value === 'boolean' ? String(value) : value
  return typeof text === 'string' ? text.trim() || undefined : (text ?? undefined)
}

const textOf = (longest: number): z.ZodType<string | undefined> =>
  z.preprocess(blankIsAbsent, z.string().max(longest).optional())

/** One item stands for a list of one. A gap keeps its place, so that the places of faults stay true. */
const listOf = <Item>(item: z.ZodType<Item>, most: number): z.ZodType<(Item | undefined)[]> =>
  z
    .preprocess(
      (value) => (Array.isArray(value) ? value : [value]).map(blankIsAbsent),
      z.array(item.optional()).max(most),
    )
    .default([])

const name = textOf(PLAN_LIMITS.nameLength)
const text = textOf(PLAN_LIMITS.textLength)
const names = listOf(name, MOST_TASKS_EVER)
const texts = listOf(text, PLAN_LIMITS.listLength)
const patterns = listOf(textOf(PLAN_LIMITS.titleLength), PLAN_LIMITS.listLength)

const toggle = z.preprocess(blankIsAbsent, z.stringbool().optional())
const coordinate = z.coerce.number().min(-1e7).max(1e7)

const routeSchema = z.strictObject({ provider: name, model: name, effort: name })
/** A model's name alone stands for a route. */
const asRoute = (value: unknown): unknown =>
  typeof value === 'string' ? (value.trim() ? { model: value } : undefined) : (value ?? undefined)

const memberSchema = z.strictObject({
  name,
  role: name,
  provider: name,
  model: name,
  effort: name,
  instructions: text,
  keepContext: toggle,
  tools: names,
  fallback: z.preprocess(asRoute, routeSchema.optional()),
})

const taskSchema = z.strictObject({
  id: name,
  title: textOf(PLAN_LIMITS.titleLength),
  kind: name,
  member: name,
  role: name,
  description: text,
  objective: text,
  acceptance: texts,
  inScope: patterns,
  outOfScope: patterns,
  verify: texts,
  dependsOn: names,
  reviews: names,
  needsAcceptance: toggle,
  phase: name,
  artifacts: listOf(name, PLAN_LIMITS.listLength),
  covers: listOf(name, PLAN_LIMITS.listLength),
  position: z.preprocess(blankIsAbsent, z.object({ x: coordinate, y: coordinate }).optional()),
})

const planShape = ({ members, tasks }: SizeLimits) => ({
  goal: text,
  prepare: texts,
  members: listOf(
    z.preprocess((value) => (typeof value === 'string' ? { name: value } : value), memberSchema),
    members,
  ),
  tasks: listOf(taskSchema, tasks),
})

export const KNOWN_KEYS = {
  plan: Object.keys(planShape(PLAN_LIMITS)),
  members: Object.keys(memberSchema.shape),
  tasks: Object.keys(taskSchema.shape),
}

export type Draft = z.output<z.ZodObject<ReturnType<typeof planShape>>>
export type DraftMember = z.output<typeof memberSchema>
export type DraftTask = z.output<typeof taskSchema>

/** Reads all that can be read. Each value that is left out has a fault. */
export function readDraft(value: unknown, limits: SizeLimits): { draft?: Draft; faults: PlanFault[] } {
  const planSchema = z.strictObject(planShape(limits))
  const first = planSchema.safeParse(value)
  if (first.success) return { draft: first.data, faults: [] }
  const faults = first.error.issues.flatMap(faultsOf)
  const rest = faults.reduce<unknown>((remaining, { path }) => without(remaining, path), value)
  return { draft: planSchema.safeParse(rest).data, faults }
}

function without(value: unknown, [step, ...below]: PlanPath): unknown {
  if (step === undefined || typeof value !== 'object' || value === null) return undefined
  if (typeof step === 'number') {
    const list: unknown[] = Array.isArray(value) ? value : [value]
    return list.with(step, without(list[step], below))
  }
  const { [step]: inner, ...others } = value as Record<string, unknown>
  return below.length > 0 ? { ...others, [step]: without(inner, below) } : others
}

function faultsOf(issue: z.core.$ZodIssue): PlanFault[] {
  // Half a position is none.
  const path = (issue.path[2] === 'position' ? issue.path.slice(0, 3) : issue.path) as PlanPath
  if (issue.code !== 'unrecognized_keys') return [{ path, message: describe(issue) }]
  const owner =
    path.length === 0
      ? planShape(PLAN_LIMITS)
      : path[0] === 'tasks'
        ? taskSchema.shape
        : (path[2] ? routeSchema : memberSchema).shape
  return issue.keys.map((key) => ({
    path: [...path, key],
    message: message('plan.unknownKey', { key, nearest: nearest(key, Object.keys(owner)) ?? '' }),
  }))
}

function describe(issue: z.core.$ZodIssue): Message {
  if (issue.path[2] === 'position') return message('plan.expectedPosition')
  if (issue.code === 'too_big' && issue.path.length === 1 && issue.path[0] !== 'prepare' && issue.origin === 'array') {
    return message('plan.tooManyForSettings', { most: Number(issue.maximum) })
  }
  if (issue.code === 'too_big') {
    return message(issue.origin === 'array' ? 'plan.tooMany' : 'plan.tooLong', { most: Number(issue.maximum) })
  }
  if (issue.path.length === 0) return message('plan.notAPlan')
  if (issue.path[2] === 'keepContext' || issue.path[2] === 'needsAcceptance') return message('plan.expectedSwitch')
  return message(
    issue.code === 'invalid_type' && issue.expected === 'object' ? 'plan.expectedKeys' : 'plan.expectedText',
  )
}
