import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { overlappingScopes, peakParallelism } from './concurrency.ts'
import { completePlan, cycleThrough } from './edits.ts'
import { staff } from './staffing.ts'

const graphs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { maxLength: 9 }).map((picks) =>
  completePlan({
    tasks: picks.map((earlier, id) => ({ id, dependsOn: id === 0 ? [] : earlier.map((pick) => pick % id) })),
  }),
)

test('the peak is the largest set of tasks of which none waits for another', async () => {
  await fc.assert(
    fc.property(graphs, (plan) => {
      const sets = plan.tasks.reduce<string[][]>(
        (found, { id }) => [
          ...found,
          ...found
            .filter((set) => set.every((other) => !cycleThrough(plan, { from: id, to: other })))
            .map((set) => [...set, id]),
        ],
        [[]],
      )
      expect(peakParallelism(plan.tasks)).toBe(Math.max(...sets.map((set) => set.length)))
    }),
    { seed: 7, numRuns: 1000 },
  )
})

test('a cycle or an unknown task does not stop the count', () => {
  const tasks = [
    { id: 'a', dependsOn: ['b'] },
    { id: 'b', dependsOn: ['a'] },
    { id: 'c', dependsOn: ['gone'] },
  ]
  expect(peakParallelism(tasks)).toBe(2)
})

test.each([
  ['could run together', {}, [{ tasks: ['a', 'b'], patterns: ['src/**', 'src/b.ts'] }]],
  ['are in order', { dependsOn: 'between' }, []],
  ['have one member', { member: 'ana' }, []],
  ['include a review', { kind: 'review' }, []],
  ['are kept apart by an exclusion', { inScope: 'src/vendor/b.ts' }, []],
  ['leave one scope undeclared', { inScope: [] }, []],
])('scopes of tasks that %s', (_, more, expected) => {
  const plan = completePlan({
    members: [{ name: 'ana' }, { name: 'bo' }],
    tasks: [
      { id: 'a', member: 'ana', inScope: ['docs', 'src/**'], outOfScope: 'src/vendor' },
      { id: 'between', dependsOn: 'a' },
      { id: 'b', inScope: 'src/b.ts', ...more },
    ],
  })
  expect([...overlappingScopes(plan.tasks, staff(plan).candidates)]).toEqual(expected)
})
