import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { addLink, completePlan, insert, removeLink, removeMember, removeTasks, withValues } from './edits.ts'
import { byName, itemAt, type Site, valueAt } from './fields.ts'
import { differencesBetween, isSame, mergePlans, takeFrom } from './merge.ts'
import type { Plan } from './plan.ts'

const IDS = ['a', 'b', 'c', 'constructor']
const COMMANDS = ['x', 'y', 'z']
const base = completePlan({
  goal: 'Goal',
  members: [{ name: 'ana' }, { name: 'bo' }],
  tasks: IDS.map((id, index) => ({ id, title: id, member: 'ana', verify: ['x'], dependsOn: IDS.slice(0, index) })),
})
const task = (name: string): Site => ({ part: 'tasks', name })
const added = (plan: Plan, id: string, title: string): Plan => insert(plan, completePlan({ tasks: [{ id, title }] }))

function editsBy(side: string): fc.Arbitrary<Plan> {
  const id = fc.constantFrom(...IDS)
  const word = fc.constantFrom('one', 'two', undefined)
  const member = fc.constantFrom('ana', 'bo')
  const edit = fc.oneof(
    fc.tuple(id, fc.constantFrom('objective', 'description', 'ofALaterVersion'), word).map(
      ([name, key, value]) =>
        (plan: Plan) =>
          withValues(plan, task(name), { [key]: value }),
    ),
    fc.tuple(id, fc.subarray(COMMANDS)).map(
      ([name, verify]) =>
        (plan: Plan) =>
          withValues(plan, task(name), { verify }),
    ),
    fc.tuple(member, word).map(
      ([name, effort]) =>
        (plan: Plan) =>
          withValues(plan, { part: 'members', name }, { effort }),
    ),
    word.map((goal = '') => (plan: Plan) => ({ ...plan, goal })),
    fc.tuple(id, id).map(
      ([from, to]) =>
        (plan: Plan) =>
          addLink(plan, { from, to }),
    ),
    fc.tuple(id, id).map(
      ([from, to]) =>
        (plan: Plan) =>
          removeLink(plan, { from, to }),
    ),
    id.map((name) => (plan: Plan) => removeTasks(plan, new Set([name]))),
    member.map((name) => (plan: Plan) => removeMember(plan, name)),
    fc.constant((plan: Plan) => added(plan, 'new', side)),
  )
  return fc.array(edit, { maxLength: 8 }).map((edits) => edits.reduce((plan, apply) => apply(plan), base))
}

/** The changes from the base to `side` that `merged` does not hold. */
function lostFrom(side: Plan, merged: Plan, renamed = new Map<string, string>()): Site[] {
  return differencesBetween(base, side).flatMap(({ part, name, change, keys }): Site[] => {
    const site = { part, name }
    if (change === 'removed') return itemAt(merged, site) ? [site] : []
    if (change === 'added') {
      return isSame(itemAt(merged, task(renamed.get(name) ?? name))?.title, itemAt(side, site)?.title) ? [] : [site]
    }
    return keys
      .map((key) => ({ ...site, key }))
      .filter((field) => {
        const [was, wanted, got] = [base, side, merged].map((plan) => valueAt(plan, field))
        if (!Array.isArray(got)) return !isSame(wanted, got)
        const has = (list: unknown, id: string): boolean => (list as string[]).includes(id)
        return [...IDS, ...COMMANDS].some((id) => has(was, id) !== has(wanted, id) && has(got, id) !== has(wanted, id))
      })
  })
}

test('no change of mine is ever lost, and none of theirs once each conflict is settled their way', async () => {
  await fc.assert(
    fc.property(editsBy('mine'), editsBy('theirs'), (mine, theirs) => {
      const { plan, conflicts, renamed } = mergePlans(base, mine, theirs)
      expect(lostFrom(mine, plan, renamed)).toEqual([])
      expect(
        lostFrom(
          theirs,
          conflicts.reduce((settled, site) => takeFrom(theirs, settled, site), plan),
        ),
      ).toEqual([])
      expect(conflicts.filter((site) => isSame(valueAt(mine, site), valueAt(theirs, site)))).toEqual([])
      expect(byName(plan.tasks).size).toBe(plan.tasks.length)
    }),
    { seed: 7, numRuns: 2000 },
  )
})

test('an edit on one side alone, or the same edit on both, merges to just that edit', async () => {
  await fc.assert(
    fc.property(editsBy('either'), (edited) => {
      for (const merge of [
        mergePlans(base, edited, base),
        mergePlans(base, base, edited),
        mergePlans(base, edited, edited),
      ]) {
        expect([merge.conflicts, differencesBetween(merge.plan, edited)]).toEqual([[], []])
      }
    }),
    { seed: 7, numRuns: 500 },
  )
})

test('different fields of one task merge, and one field is a conflict', () => {
  const mine = withValues(base, task('a'), { title: 'Mine', objective: 'Only mine' })
  const theirs = withValues(base, task('a'), { title: 'Theirs', verify: ['only theirs'] })
  const { plan, conflicts } = mergePlans(base, mine, theirs)
  expect(plan.tasks[0]).toMatchObject({ title: 'Mine', objective: 'Only mine', verify: ['only theirs'] })
  expect(plan.tasks[1]).toBe(mine.tasks[1])
  expect(conflicts).toEqual([{ ...task('a'), key: 'title' }])
})

test('additions to one list are both kept, and two rewordings of an entry are a conflict', () => {
  const checkedBy = (...verify: string[]): Plan => withValues(base, task('a'), { verify })
  const { plan, conflicts } = mergePlans(base, checkedBy('x', 'y'), checkedBy('x', 'z'))
  expect([plan.tasks[0]?.verify, conflicts]).toEqual([['x', 'y', 'z'], []])
  expect(mergePlans(base, checkedBy('y'), checkedBy('z')).conflicts).toEqual([{ ...task('a'), key: 'verify' }])
})

test('two new tasks with one id are both kept, and my links follow mine', () => {
  const mine = addLink(added(base, 'task-1', 'Mine'), { from: 'task-1', to: 'a' })
  const { plan, conflicts } = mergePlans(base, mine, added(base, 'task-1', 'Theirs'))
  expect(plan.tasks.slice(-2).map(({ id, title }) => `${id} ${title}`)).toEqual(['task-1 Theirs', 'task-2 Mine'])
  expect([plan.tasks[0]?.dependsOn, conflicts]).toEqual([['task-2'], []])
})

test('a task that one side only moved is removed without a question', () => {
  const moved = withValues(base, task('constructor'), { position: { x: 1, y: 2 } })
  const { plan, conflicts } = mergePlans(base, moved, removeTasks(base, new Set(['constructor'])))
  expect([plan.tasks.length, conflicts]).toEqual([3, []])
})
