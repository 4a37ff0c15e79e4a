import { execFileSync } from 'node:child_process'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import type { RunFact } from '#shared/run/events.ts'
import { factsOf, waitedMs } from '#shared/workbench/run-facts.ts'
import { scratchFolder } from '../../../e2e/support/scratch.ts'
import { Engine } from '../../engine/engine.ts'
import { move } from '../../runs/rules/decision.ts'
import { approvedRun, seat, start } from '../../runs/rules/test-run.ts'

let folder: string
let engine: Engine
beforeEach(() => {
  vi.stubEnv('DSH_HOME', scratchFolder())
  engine = new Engine((folder = scratchFolder()))
})
afterEach(() => engine.stop())

const happen = (run: string, ...facts: RunFact[]) => engine.shop.book.decide(run, () => facts)
const handIn = (task: string, submission: object, settled: object = { result: 'accepted' }) =>
  [
    { type: 'hand-in.received', task, handIn: 'h', submission: { summary: 'Done', ...submission } },
    { type: 'hand-in.settled', task, ...settled },
  ] as RunFact[]

/** Ana is at work on `a`. */
function working(id: string, more = {}) {
  engine.shop.book.start({ ...approvedRun(id), revision: 0, ...more })
  engine.shop.book.decide(id, start('a'))
  return engine.shop.book.decide(id, seat('a', '/lane'))
}

function briefingOf(id: string) {
  const run = engine.shop.book.get(id)
  return engine.shop.advisers.flatMap((adviser) => adviser.sections?.(run, run.tasks[0]) ?? []).join('\n')
}

function moveTo(id: string, ...phases: string[]) {
  for (const to of phases)
    void engine.workbench.moveCycle({ cycle: id, revision: engine.records.get('cycle', id).revision, to })
}

test('the rules hold against every way in', () => {
  const { workbench } = engine
  const { id, revision } = workbench.startCycle({ run: working('r').id })
  const edit = (fields: object) => () => workbench.updateRecord({ kind: 'cycle', id, revision, fields })
  expect(workbench.startCycle({ run: 'r' }).id).toBe(id)
  expect(() => moveTo(id, 'act')).toThrow('refused.skips')
  expect(edit({ phase: 'do' })).toThrow('badRequest')
  expect(edit({ retrospective: 'Early' })).toThrow('refused.notInAct')
  expect(() => workbench.createRecord({ kind: 'cycle', fields: { title: 't', objective: 'o' } })).toThrow('noSubject')
  expect(() => workbench.proposeFromCycle({ cycle: id, kind: 'lesson', text: 'Early' })).toThrow('refused.notInAct')
  expect(engine.records.all('suggestion')).toEqual([])

  moveTo(id, 'do', 'check')
  // A window that still shows it in Plan must not fail the check by moving it to Do.
  expect(() => workbench.moveCycle({ cycle: id, revision, to: 'do' })).toThrow('records.clash')
  moveTo(id, 'do', 'check', 'act')
  for (const _ of [1, 2]) void workbench.proposeFromCycle({ cycle: id, kind: 'standard', text: 'Test first' })
  void edit({ retrospective: 'Fine' })()
  moveTo(id, 'done')
  expect(engine.records.get('cycle', id)).toMatchObject({ failedChecks: 1, proposals: [{}] })
  expect(engine.records.all('suggestion')).toMatchObject([{ entry: { type: 'rule', scope: { kind: 'workspace' } } }])
  const [suggestion] = engine.records.all('suggestion')
  expect(() => workbench.deleteRecord({ kind: 'suggestion', ...suggestion })).toThrow('badRequest')
  expect(edit({ objective: 'Later' })).toThrow('refused.closed')
  expect(workbench.startCycle({ run: 'r' }).id).not.toBe(id)
})

test("guidance reaches who is at work, and every later run of the cycle's card, and no other run", () => {
  const card = engine.records.create('card', { title: 'Test' })
  const origin = { kind: 'card', id: card.id }
  engine.records.update('card', card.id, { run: working('r', { origin }).id })
  const { id } = engine.workbench.startCycle({ run: 'r' })
  expect(engine.workbench.startCycle({ card: card.id }).id).toBe(id)
  expect(briefingOf('r')).toBe('')

  engine.records.update('cycle', id, { objective: 'No double charge' })
  for (const text of ['Keep the API', 'Use floats']) void engine.workbench.giveGuidance({ cycle: id, text })
  void engine.workbench.withdrawGuidance({ cycle: id, text: 'Use floats' })
  expect(() => engine.workbench.giveGuidance({ cycle: id, text: 'x'.repeat(2001) })).toThrow('tooLong')
  expect(engine.shop.book.get('r').posts.map(({ to, text }) => [to?.task, text])).toEqual([
    ['a', 'Keep the API'],
    ['a', 'Use floats'],
  ])
  expect(briefingOf(working('again', { origin }).id)).toMatch(/No double charge\n.*\n- Keep the API$/)
  expect(briefingOf(working('other').id)).toBe('')
})

test('a cycle keeps the run that it judges when its card is sent back, and keeps its card', async () => {
  const { records, workbench } = engine
  const card = records.create('card', { title: 'Test' }).id
  records.update('card', card, { run: working('r', { origin: { kind: 'card', id: card } }).id })
  const { id } = workbench.startCycle({ card })
  moveTo(id, 'do', 'check', 'act')
  await workbench.rejectCard({ card, run: 'r', note: 'No' })
  expect(() => records.delete('card', card)).toThrow('refused.followed')
  records.update('cycle', id, { retrospective: 'It failed' })
  moveTo(id, 'done')
  records.delete('card', card)
  expect(records.get('cycle', id).run).toBe('r')
})

test('a conflict is no refused hand-in, and gates that overlap are waited for once', () => {
  working('r')
  const refused = (kind: string) => handIn('a', {}, { result: 'refused', objection: { kind } })
  const spared = happen(
    'r',
    ...refused('conflict'),
    ...refused('mail'),
    ...handIn('a', {}),
    move({ id: 'a' }, 'completed'),
  )
  expect(factsOf(spared)).toMatchObject({ refusals: [], firstPass: { of: 1, passed: 1 }, tasks: 3, finished: 1 })
  expect(factsOf(happen('r', ...refused('person')))).toMatchObject({
    refusals: [{ member: 'ana' }],
    firstPass: { passed: 0 },
  })
  const gates = [{ openedAt: 20 }, { openedAt: 0, closed: { at: 10 } }, { openedAt: 2, closed: { at: 5 } }]
  expect(waitedMs({ gates }, 25)).toBe(15)
})

test("a member's history follows a change to one task alone", () => {
  const member = engine.records.create('member', { name: 'ana' }).id
  const stateNow = () => engine.workbench.getMemberHistory({ member, limit: 9 }).entries.map(({ state }) => state)
  working('r', { identities: { ana: member } })
  expect(stateNow()).toEqual(['running'])
  happen('r', move({ id: 'a' }, 'blocked'))
  expect(stateNow()).toEqual(['blocked'])
})

async function reflecting() {
  const workspace = scratchFolder()
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', '-c', 'commit.gpgsign=false', ...args], {
      cwd: workspace,
    })
  git('init', '--quiet')
  git('commit', '--allow-empty', '--message', 'First')
  const member = engine.records.create('member', { name: 'ana' }).id
  await expect(engine.workbench.askToReflect({ member })).rejects.toThrow('refused.noWork')
  working('r', { workspace, identities: { ana: member } })
  happen(
    'r',
    { type: 'attempt.cued', task: 'a', cue: { kind: 'reminder' } },
    { type: 'attempt.retired', task: 'a', attempt: 'r-a' },
  )
  engine.shop.book.decide('r', start('b'))
  const [cycle, again] = await Promise.all([1, 2].map(async () => engine.workbench.askToReflect({ member })))
  expect(again.id).toBe(cycle.id)
  expect(engine.workbench.listMemberTurns({})).toEqual([{ member, turns: 3 }])
  return cycle
}

test('a retrospective closes its cycle even if the engine died first, and turns are counted from there', async () => {
  const { id, run, member } = await reflecting()
  expect(() => engine.records.delete('cycle', id)).toThrow('refused.kept')
  engine.shop.book.decide(run, start('reflect'))
  engine.shop.book.decide('r', start('c'))
  engine.shop.book.removeAllListeners('change')
  happen(run, ...handIn('reflect', { summary: 'I was slow' }), { type: 'run.ended', phase: 'delivered' })
  expect(engine.records.get('cycle', id).phase).toBe('act')

  await engine.stop()
  engine = new Engine(folder)
  expect(engine.records.all('cycle')).toMatchObject([{ id, phase: 'done', retrospective: 'I was slow' }])
  expect(engine.workbench.listMemberTurns({})).toEqual([{ member, turns: 1 }])
})

test('a discarded reflection leaves no cycle, and the member is still due', async () => {
  const { run, member } = await reflecting()
  happen(run, { type: 'run.ended', phase: 'discarded' })
  expect(engine.records.all('cycle')).toEqual([])
  expect(engine.workbench.listMemberTurns({})).toEqual([{ member, turns: 3 }])
})
