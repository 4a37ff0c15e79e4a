import { expect, test } from 'vitest'
import { outlookOf } from './outlook.ts'
import { after, approvedRun, seat, start } from './test-run.ts'

/** `a` is at work, and `b` and `c` wait for it. */
function fanOut(more = {}, verify = ['npm test']) {
  const run = approvedRun()
  const members = ['ana', 'bo', 'cy', 'di'].map((name) => ({ name, role: 'engineer' }))
  const candidates = members.map(({ name }) => name)
  const tasks = run.tasks.map((task) => ({ ...task, candidates, verify, dependsOn: task.id === 'a' ? [] : ['a'] }))
  return after({ ...run, members, tasks, ...more }, [start('a'), seat('a', 'lane-1')])
}

test('no more lanes are held ready than there are tasks coming, or room for members', () => {
  expect(outlookOf(fanOut(), 8)).toMatchObject({ spares: 2, lanesAtWork: ['lane-1'] })
  expect(outlookOf(fanOut(), 1)).toMatchObject({ spares: 1 })
})

test('a lane that needs an install is made only for a task that cannot follow another', () => {
  expect(outlookOf(fanOut({ prepare: ['npm ci'] }), 8)).toMatchObject({ spares: 1 })
})

test('a task with no checks to wait for leaves its lane to the next', () => {
  expect(outlookOf(fanOut({}, []), 8)).toMatchObject({ spares: 1 })
})

test.each([{ phase: 'staged' }, { paused: true }, { planBefore: {} }])('nothing is readied with %o', (state) => {
  expect(outlookOf(fanOut(state), 8)).toBeUndefined()
})

test('a lane is due to pass on only if it has no check to wait for, and there is a task for it', () => {
  expect(outlookOf(fanOut({}, []), 8)).toMatchObject({ lanesDue: ['lane-1'] })
  expect(outlookOf(fanOut(), 8)).toMatchObject({ lanesDue: [] })
  const run = fanOut({}, [])
  const tasks = run.tasks.map((task) => ({ ...task, dependsOn: task.id === 'c' ? ['a', 'b'] : [] }))
  const fanIn = after({ ...run, tasks }, [start('b'), seat('b', 'lane-2')])
  expect(outlookOf(fanIn, 8)).toMatchObject({ lanesDue: [] })
})
