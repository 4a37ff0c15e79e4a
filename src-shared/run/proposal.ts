// Changes to a plan that a model proposes. They are kept as changes, so they still apply once the plan has moved on.
import { dequal } from 'dequal'
import * as z from 'zod'
import { type Message, message } from '../i18n/message.ts'
import type { PlanRules } from '../plan/check.ts'
import { suggestion } from '../plan/fault.ts'
import { asItem, fieldAt, isBlank, type Item } from '../plan/fields.ts'
import type { Member, Plan } from '../plan/plan.ts'
import { plannedTasks } from './captain.ts'
import { isFinished } from './lookup.ts'
import { checkRevision, type Effect, planOf, type RevisionVerdict } from './revision.ts'
import type { Run } from './run.ts'

/** Models sometimes send a list as JSON inside a string. */
function unpacked(value: unknown): unknown {
  try {
    const parsed: unknown = typeof value === 'string' ? JSON.parse(value) : value
    return Array.isArray(parsed) ? parsed : value
  } catch {
    return value
  }
}

const listOf = <Value>(item: z.ZodType<Value>): z.ZodType<Value[]> =>
  z.preprocess((value) => [unpacked(value)].flat().filter((one) => one !== null && one !== undefined), z.array(item))
const isList = (key: string): boolean => ['texts', 'code', 'tasks'].includes(fieldAt('tasks', key)?.type ?? '')
const item = z
  .record(z.string(), z.unknown())
  .transform((entry): Item =>
    Object.fromEntries(Object.entries(entry).map(([key, value]) => [key, isList(key) ? unpacked(value) : value])),
  )

/** Any other key is left for the plan's own rules to name. */
export const changesSchema = z.looseObject({
  members: listOf(z.preprocess((value) => (typeof value === 'string' ? { name: value } : value), item)),
  tasks: listOf(item),
  remove: listOf(z.coerce.string().trim()),
})

/** A member or task that the plan has already takes on the keys given. Any other is added. */
export type PlanChanges = z.output<typeof changesSchema>

export const idOf = (entry: Item, key = 'id'): string => {
  const value = entry[key]
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''
}

function upsert(list: readonly Item[], changes: readonly Item[], key: string): Item[] {
  const names = new Set(list.map((entry) => idOf(entry, key)))
  const changed = list.map((entry) =>
    changes
      .filter((change) => idOf(change, key) === idOf(entry, key))
      .reduce((all, change) => ({ ...all, ...change }), entry),
  )
  return [...changed, ...changes.filter((change) => !names.has(idOf(change, key)))]
}

function applyChanges(plan: Plan, { members, tasks, remove, ...others }: PlanChanges): Item {
  const stays = (id: string): boolean => !remove.includes(id)
  const isTask = (name: string): boolean => plan.tasks.some(({ id }) => id === name)
  const kept = plan.tasks
    .filter(({ id }) => stays(id))
    .map((task) => ({ ...asItem(task), dependsOn: task.dependsOn.filter(stays), reviews: task.reviews.filter(stays) }))
  return {
    ...plan,
    ...others,
    // The goal is the person's own words.
    goal: plan.goal,
    // As in a plan file, none means the repository's own.
    prepare: isBlank(others.prepare) ? plan.prepare : unpacked(others.prepare),
    members: upsert(plan.members.filter(({ name }) => isTask(name) || stays(name)).map(asItem), members, 'name'),
    tasks: upsert(kept, tasks, 'id'),
  }
}

/** A task that has started cannot leave the plan, so removing it skips it: see the effects of kind `skipped`. */
export function checkChanges(run: Run, changes: PlanChanges, rules?: PlanRules, onto = planOf(run)): RevisionVerdict {
  const tasks = plannedTasks(run)
  const ids = [...new Set([...tasks, ...onto.tasks].map(({ id }) => id))]
  const started = tasks.filter(
    (task) => changes.remove.includes(task.id) && (isFinished(task) || task.attempt || task.earlier.length > 0),
  )
  const remove = changes.remove.filter((id) => !started.some((task) => task.id === id))
  const verdict = checkRevision(run, applyChanges(onto, { ...changes, remove }), rules)
  const unknown = remove
    .filter((name) => !ids.includes(name) && !onto.members.some((member) => member.name === name))
    .map((name) => ({
      path: ['remove'],
      message: message('plan.removesUnknown', { name, hint: suggestion(name, ids) }),
    }))
  const landed = started
    .filter(({ state }) => state === 'completed')
    .map(({ id }) => ({ path: ['remove'], message: message('plan.finished', { id }) }))
  const skipped = started
    .filter((task) => !isFinished(task))
    .map(({ id, title }): Effect => ({
      kind: 'skipped',
      task: id,
      disruptive: true,
      message: message('effect.skipped', { task: title }),
    }))
  return {
    ...verdict,
    faults: [...verdict.faults, ...unknown, ...landed],
    effects: [...verdict.effects, ...skipped, ...teamEffects(run.members, verdict.plan.members)],
  }
}

function teamEffects(before: readonly Member[], after: readonly Member[]): Effect[] {
  const effect = (what: Message): Effect => ({ kind: 'team', disruptive: false, message: what })
  const changed = after.flatMap((member) => {
    const was = before.find(({ name }) => name === member.name)
    const differences = Object.entries(member)
      .filter(([key, value]) => key !== 'name' && (was ? !dequal(asItem(was)[key], value) : !isBlank(value)))
      .map(([key, value]) => `${key}: ${JSON.stringify(value ?? null)}`)
    if (was && differences.length === 0) return []
    return effect(
      message(was ? 'effect.memberChanged' : 'effect.memberAdded', {
        member: member.name,
        terms: differences.join(', '),
      }),
    )
  })
  const gone = before.filter(({ name }) => !after.some((member) => member.name === name))
  return [...changed, ...gone.map(({ name }) => effect(message('effect.memberRemoved', { member: name })))]
}
