import { expect, test } from 'vitest'
import { criticalPath } from '../plan/graph.ts'
import { schedule } from './schedule.ts'

const task = (id: string, more = {}) => ({
  id,
  state: 'pending',
  candidates: ['ana'],
  dependsOn: [],
  reviews: [],
  inScope: [],
  outOfScope: [],
  ...more,
})

test('the task at the start of the longest chain goes first', () => {
  const tasks = [task('short'), task('long'), task('longer', { dependsOn: ['long'] })]
  expect(schedule({ tasks }).starts).toEqual([{ task: 'long', member: 'ana' }])
  expect(criticalPath(tasks)).toEqual(['long', 'longer'])
})

test('a task that anyone can do leaves a member free for the task that only they can', () => {
  const tasks = [task('any', { candidates: ['ana', 'bo'] }), task('hers')]
  expect(schedule({ tasks }).starts.map(({ member }) => member)).toEqual(['bo', 'ana'])
})
