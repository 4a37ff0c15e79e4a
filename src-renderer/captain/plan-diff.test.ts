import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { checkPlan } from '#shared/plan/check.ts'
import { sortGraph } from '#shared/plan/graph.ts'
import { newTask } from '#shared/run/lookup.ts'
import { changesSchema } from '#shared/run/proposal.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { hostOf, shapeOfRun } from '../run/graph/run-shape.ts'
import { diffsOf, drawnDiff } from './plan-diff.ts'

const task = (id: string, ...dependsOn: string[]) => ({ id, title: id, dependsOn })
const planWith = (...tasks: object[]) => checkPlan({ goal: 'g', members: [{ name: 'ana', role: 'dev' }], tasks }).plan

function runWith(tasks: object[], subject: object, more = {}): Run {
  const captains = planWith(task('plan'), task('plan-2')).tasks.map((one) => ({ ...one, kind: 'plan' as const }))
  const plan = planWith(...tasks)
  return {
    ...plan,
    phase: 'active',
    tasks: [
      ...captains.map((one, round) => ({ ...newTask(one, ['captain']), derived: { round } })),
      ...plan.tasks.map((one) => newTask(one, ['ana'])),
    ],
    gates: [{ id: 'g1', subject }],
    ...more,
  } as Run
}
const proposing = (tasks: object[], changes: object): Run =>
  runWith(tasks, { kind: 'proposal', task: 'plan-2', changes: changesSchema.parse(changes) })
const marksOf = (run: Run) =>
  [...(drawnDiff(run)?.tasks.values() ?? [])].map(({ name, change, keys }) => [name, change, ...keys].join(' '))

it('marks what a revision did, but neither a moved card nor a repair that the engine added', () => {
  const planBefore = planWith(task('a'), task('b'), task('c'))
  const tasks = [{ ...task('a'), position: { x: 1, y: 2 } }, { ...task('b'), verify: 'true' }, task('d'), task('fix')]
  const run = runWith(tasks, { kind: 'plan' }, { planBefore })
  run.tasks.at(-1)!.derived = { from: 'a', round: 1 }
  expect(marksOf(run)).toEqual(['b changed verify', 'd added', 'c removed'])
  expect(marksOf({ ...run, gates: [] })).toEqual([])
})

it('gives the faults of a proposal that the run has overtaken, and draws none of it', () => {
  const run = proposing([task('a'), task('b')], { tasks: [{ id: 'a', title: 'Other' }] })
  expect(marksOf(run)).toEqual(['a changed title'])
  const later = { ...run, tasks: run.tasks.map((one) => ({ ...one, state: 'completed' as const })) }
  expect(diffsOf(later).proposal?.verdict?.faults.map(({ message }) => message.key)).toEqual(['plan.finished'])
  expect(marksOf(later)).toEqual([])
})

it('draws any proposal as a graph with one card for the captain, and delivers only what stays', async () => {
  const id = fc.constantFrom('a', 'b', 'c', 'x', 'y')
  const tasks = fc.array(
    fc.tuple(id, fc.uniqueArray(id, { maxLength: 2 })).map(([one, after]) => task(one, ...after)),
    { maxLength: 2 },
  )
  await fc.assert(
    fc.property(fc.record({ tasks, remove: fc.uniqueArray(id, { maxLength: 2 }) }), (changes) => {
      const run = proposing([task('a'), task('b', 'a'), task('c', 'b')], changes)
      const shape = shapeOfRun(run)
      const ids = shape.map((node) => node.id)
      const staying = (drawnDiff(run)?.after ?? planOf(run)).tasks.map((one) => `task:${one.id}`)
      expect(sortGraph(shape).cycles).toEqual([])
      expect(ids).toEqual(
        expect.arrayContaining([...staying, ...shape.flatMap((node) => node.dependsOn), 'task:a', 'task:b', 'task:c']),
      )
      expect(ids.filter((node) => node.includes('plan'))).toEqual([`task:${hostOf(run, 'plan-2')}`])
      expect(staying).toEqual(expect.arrayContaining([...shape.at(-1)!.dependsOn]))
    }),
  )
})
