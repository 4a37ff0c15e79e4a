// Two edits of one plan, brought together by member, task and field.
import { dequal } from 'dequal'
import { freeName, renameTask, withItem, withValues } from './edits.ts'
import {
  byName,
  fieldAt,
  isBlank,
  type Item,
  itemAt,
  keysOf,
  type ListName,
  nameOf,
  type Part,
  type Site,
  valueAt,
} from './fields.ts'
import type { Contract, Member, Plan } from './plan.ts'

interface Merge {
  /** Holds my side at each conflict. */
  plan: Plan
  /** Where both sides changed a field in different ways, or one changed what the other removed. */
  conflicts: Site[]
  /** My new tasks whose ids the other side had given to different ones: the old id, and the new. */
  renamed: Map<string, string>
}

export interface Difference extends Site {
  change: 'added' | 'removed' | 'changed'
  keys: string[]
}

const LISTS = ['members', 'tasks'] as const

export function mergePlans(base: Plan, edited: Plan, theirs: Plan): Merge {
  const renamed = namesakes(base, edited, theirs)
  const mine = [...renamed].reduce((plan, [from, to]) => renameTask(plan, from, to), edited)
  const conflicts: Site[] = []

  const mergeItem = (site: Site): Item | undefined => {
    const [was, my, their] = [base, mine, theirs].map((plan) => itemAt(plan, site))
    if (my && their) {
      const changes = changedKeys(site.part, was ?? {}, their).flatMap((key): [string, unknown][] => {
        if (isSame(was?.[key], my[key])) return [[key, their[key]]]
        if (fieldAt(site.part, key)?.type === 'tasks' || bothOnlyAdded(was?.[key], my[key], their[key])) {
          return [[key, mergeSets(was?.[key], my[key], their[key])]]
        }
        if (!isSame(my[key], their[key])) conflicts.push({ ...site, key })
        return []
      })
      return changes.length === 0 ? my : { ...my, ...Object.fromEntries(changes) }
    }
    const kept = my ?? their
    if (!was || !kept) return kept
    // Moving a card is no reason to keep its task.
    if (changedKeys(site.part, was, kept).every((key) => key === 'position')) return undefined
    conflicts.push(site)
    return my
  }

  const lists = LISTS.map((part) => [
    part,
    mergeOrder(part, base, mine, theirs).flatMap((name) => mergeItem({ part, name }) ?? []),
  ])
  const plan = { ...mergeItem({ part: 'plan', name: '' }), ...Object.fromEntries(lists) } as Plan
  return { plan, conflicts, renamed }
}

/** Settles one conflict in favour of `source`. */
export function takeFrom(source: Plan, plan: Plan, site: Site): Plan {
  if (site.key !== undefined) return withValues(plan, site, { [site.key]: valueAt(source, site) })
  return site.part === 'plan' ? source : withItem(plan, site.part, site.name, itemAt(source, site))
}

export function differencesBetween(before: Plan, after: Plan): Difference[] {
  const sites: Site[] = [
    { part: 'plan', name: '' },
    ...LISTS.flatMap((part) => [...new Set(namesIn(part, after, before))].map((name) => ({ part, name }))),
  ]
  return sites.flatMap((site): Difference[] => {
    const [was, is] = [itemAt(before, site), itemAt(after, site)]
    if (!was || !is) return [{ ...site, change: is ? 'added' : 'removed', keys: [] }]
    const keys = changedKeys(site.part, was, is)
    return keys.length > 0 ? [{ ...site, change: 'changed', keys }] : []
  })
}

export function isSame(a: unknown, b: unknown): boolean {
  return (isBlank(a) && isBlank(b)) || dequal(a, b)
}

function changedKeys(part: Part, a: Item, b: Item): string[] {
  return a === b ? [] : keysOf(part, a, b).filter((key) => !isSame(a[key], b[key]))
}

/** Rewording an entry also removes one, and two rewordings of it must not both be kept unasked. */
function bothOnlyAdded(base: unknown, ...sides: unknown[]): boolean {
  const entries: unknown[] = Array.isArray(base) ? base : []
  return sides.every((side) => Array.isArray(side) && entries.every((entry) => side.includes(entry)))
}

function mergeSets(...sides: unknown[]): string[] {
  const [base = [], mine = [], theirs = []] = sides as (string[] | undefined)[]
  return [...new Set([...mine, ...theirs])].filter(
    (id) => !base.includes(id) || (mine.includes(id) && theirs.includes(id)),
  )
}

function namesIn(part: ListName, ...plans: Plan[]): string[] {
  return plans.flatMap((plan) => plan[part].map(nameOf))
}

/** Their order, unless I changed it. */
function mergeOrder(part: ListName, base: Plan, mine: Plan, theirs: Plan): string[] {
  const shared = (a: Plan, b: Plan): string[] =>
    namesIn(part, a).filter((name) => byName<Member | Contract>(b[part]).has(name))
  const sides = dequal(shared(base, mine), shared(mine, base)) ? [theirs, mine] : [mine, theirs]
  return [...new Set(namesIn(part, ...sides))]
}

/** Two editors that each add a task are likely to number it alike. Both tasks are wanted. */
function namesakes(base: Plan, mine: Plan, theirs: Plan): Map<string, string> {
  const taken = namesIn('tasks', base, mine, theirs)
  const renamed = new Map<string, string>()
  for (const task of mine.tasks) {
    const other = byName(theirs.tasks).get(task.id)
    if (!other || byName(base.tasks).has(task.id) || other.title === task.title.trim()) continue
    renamed.set(task.id, freeName(task.id, [...taken, ...renamed.values()]))
  }
  return renamed
}
