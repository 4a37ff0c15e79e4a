import { expect, test } from 'vitest'
import { openGates } from '#shared/run/gate.ts'
import { taskById } from '#shared/run/lookup.ts'
import { changesSchema, checkChanges } from '#shared/run/proposal.ts'
import { checkRevision, planOf } from '#shared/run/revision.ts'
import { answerGate } from './answers.ts'
import { startTasks } from './attempts.ts'
import { briefing } from './briefing.ts'
import { requestChanges } from './comments.ts'
import { controlTask } from './controls.ts'
import { askPerson } from './decision.ts'
import { receiveProposal } from './proposals.ts'
import { repairFinalChecks } from './repairs.ts'
import { askCaptain } from './requests.ts'
import { after, approvedRun } from './test-run.ts'

const task = (id, more = {}) => ({ id, title: id, ...more })
const design = (id, more = {}) => task(id, { kind: 'plan', objective: 'o', ...more })
const PIPELINE = [
  design('design'),
  task('go', { kind: 'approval', dependsOn: 'design' }),
  task('test', { dependsOn: 'go' }),
  task('last', { dependsOn: 'test' }),
]

const start = startTasks(9)
const approve = (run, moment) => answerGate({ gate: openGates(run)[0].id, answer: 'approve' })(run, moment)
const propose = (id, changes) => (run, moment) => {
  const { attempt } = taskById(run, id)
  const proposal = { handIn: `h${attempt.handIns.length}`, changes: changesSchema.parse(changes), modified: [] }
  return receiveProposal(attempt.id, proposal)(run, moment)
}
const comment = (id) => requestChanges([{ path: 'p', side: 'new', line: 1, quote: '', text: 'More' }], id)
const statesOf = (run) => Object.fromEntries(run.tasks.map(({ id, state }) => [id, state]))
const refusalOf = (run, id) => JSON.stringify(taskById(run, id).attempt.handIns.at(-1).objection)

test('what a design adds after its approval was skipped, or has passed, is asked about', () => {
  const skipped = [start, controlTask('go', 'cancel'), propose('design', { tasks: task('x') }), start, start]
  expect(statesOf(after(approvedRun('r', PIPELINE), skipped))).toMatchObject({ go: 'blocked', x: 'pending' })

  const passed = [start, propose('design', { tasks: task('x') }), start, approve, comment('design'), startTasks(0)]
  const repairing = after(approvedRun('r', PIPELINE), [
    ...passed,
    controlTask('x', 'skip'),
    controlTask('test', 'cancel'),
    start,
  ])
  const repaired = after(repairing, [propose('design-repair-1', { tasks: task('y') }), start, start])
  expect(statesOf(repaired)).toMatchObject({ go: 'blocked', y: 'pending' })
})

test('a skipped task lets nothing past the approval, and does not hold up the design', () => {
  const run = after(approvedRun('r', PIPELINE), [
    start,
    controlTask('test', 'skip'),
    propose('design', { tasks: task('x') }),
    start,
    start,
  ])
  expect(statesOf(run)).toMatchObject({ design: 'completed', go: 'blocked', last: 'pending' })
  expect(taskById(run, 'last').dependsOn).toContain('x')
})

test("a design cannot take another task's artifact", () => {
  const tasks = PIPELINE.with(3, task('last', { artifacts: 'SPEC.md', dependsOn: 'test' }))
  const run = after(approvedRun('r', tasks), [start, propose('design', { tasks: task('x', { artifacts: 'spec.md' }) })])
  expect(refusalOf(run, 'design')).toContain('plan.notYours')
})

test('a run that the captain has worked on can be edited after a final repair', () => {
  const run = after(approvedRun(), [askCaptain('More'), (now, moment) => [repairFinalChecks(now, [], moment)]])
  expect(checkRevision(run, planOf(run)).faults).toEqual([])
})

test('a captain who starts over has all that was asked', () => {
  const run = after(approvedRun(), [
    askCaptain('One'),
    askCaptain('Two'),
    controlTask('a', 'skip'),
    controlTask('b', 'skip'),
    controlTask('c', 'skip'),
    start,
  ])
  const again = after(run, [
    propose('plan-2', { tasks: task('d') }),
    askCaptain('Three'),
    controlTask('plan-2', 'restart'),
  ])
  expect(taskById(again, 'plan-2').description).toBe('One\n\nTwo\n\nThree')
})

test('changes are read as models send them, and every one of them shows', () => {
  const run = { ...approvedRun(), prepare: ['npm ci'] }
  const sent = {
    goal: '',
    prepare: [],
    members: '[{"name":"ana","effort":"max"}]',
    tasks: [null, task('d', { inScope: '["src/**"]', verify: '[ -f x ]' })],
  }
  const { plan, faults, effects } = checkChanges(run, changesSchema.parse(sent))
  expect(faults).toEqual([])
  expect(plan).toMatchObject({
    goal: 'Test',
    prepare: ['npm ci'],
    tasks: [{}, {}, {}, { inScope: ['src/**'], verify: ['[ -f x ]'] }],
  })
  expect(effects.map(({ kind }) => kind)).toEqual(['added', 'commands', 'team'])
})

test('a member who starts over is told what the person answered', () => {
  const question = { kind: 'question', task: 'a', member: 'ana', question: 'Which?', options: [] } as const
  const reply = answerGate({ gate: 'r-g1', answer: 'reply', note: 'SQLite' })
  const run = after(approvedRun(), [
    start,
    (now) => askPerson(now, question),
    reply,
    controlTask('a', 'restart'),
    start,
  ])
  expect(briefing(run, taskById(run, 'a'), { patch: '', mailRead: [], outputOf: () => '' })).toContain(
    'Which? → SQLite',
  )
})
