import { expect, it } from 'vitest'
import type { Task } from '#shared/run/run.ts'
import { foldedTasks, foldsOf, foremostOf, tasksIn } from './folds.ts'

const task = (id: string, kind: Task['kind'], dependsOn: string[], more: Partial<Task> = {}) =>
  ({ id, kind, dependsOn, state: 'completed', ...more }) as Task
const wiring = (tasks: Task[]) => foldedTasks(tasks).map(({ id, dependsOn }) => [id, ...dependsOn].join(' '))

const planned = [task('a', 'work', []), task('r', 'review', ['a']), task('s', 'review', ['a'])]
const secondRounds = [
  task('a-repair-1', 'repair', ['r'], { derived: { from: 'a', round: 1 }, state: 'running' }),
  task('r-2', 'review', ['r', 'a-repair-1', 'a'], { derived: { from: 'r', round: 2 }, state: 'pending' }),
  task('s-2', 'review', ['s', 'a-repair-1', 'a'], { derived: { from: 's', round: 2 }, state: 'pending' }),
]

it('keeps the shape of the graph as rounds are added', () => {
  expect(wiring([...planned, task('z', 'work', ['r', 'r-2']), ...secondRounds])).toEqual(
    wiring([...planned, task('z', 'work', ['r'])]),
  )
})

it('has a shared repair in both folds, and lets it speak for each', () => {
  const folds = [...foldsOf([...planned, ...secondRounds]).rounds.values()]
  expect(folds.map((rounds) => tasksIn(rounds).map(({ id }) => id))).toEqual([
    ['r', 'a-repair-1', 'r-2'],
    ['s', 'a-repair-1', 's-2'],
  ])
  expect(folds.map((rounds) => foremostOf(rounds)?.id)).toEqual(['a-repair-1', 'a-repair-1'])
})

it('leaves a card to repairs of comments and of final checks', () => {
  const others = [
    task('a-repair-2', 'repair', ['a'], { derived: { from: 'a', round: 2 } }),
    task('final-repair-1', 'repair', ['r-2', 's-2'], { derived: { round: 1 } }),
  ]
  expect(wiring([...planned, ...secondRounds, ...others]).slice(3)).toEqual(['a-repair-2 a', 'final-repair-1 r s'])
})
