import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { checkPlan } from '#shared/plan/check.ts'
import { openGates } from '#shared/run/gate.ts'
import { runState } from '#shared/run/progress.ts'
import { settingsSchema } from '#shared/settings.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { openDatabase } from '../store/database.ts'
import { RunStore } from '../store/run-store.ts'
import { answerGate } from './rules/answers.ts'
import { requestApproval } from './rules/approvals.ts'
import { startTasks } from './rules/attempts.ts'
import { checkTaskBudget } from './rules/limits.ts'
import { newRun } from './rules/staging.ts'
import { RunBook } from './run-book.ts'
import { TICK_MS, Watch } from './watch.ts'

let book: RunBook
let watch: Watch
const pass = (minutes: number) => vi.advanceTimersByTime(minutes * TICK_MS)
const open = () => openGates(book.get('r')).map(({ subject }) => subject)
const answer = (given) => book.decide('r', answerGate({ gate: openGates(book.get('r'))[0].id, answer: given }))

beforeEach(() => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  book = new RunBook(new RunStore(openDatabase(scratchFolder())), () => ({
    now: Date.now(),
    settings: settingsSchema.parse({}),
    say: () => '',
  }))
  const { plan } = checkPlan({ goal: 'g', members: { name: 'ana' }, tasks: { id: 'a', title: 'A' } })
  book.stage(newRun(plan, { id: 'r', dsh: 'user', workspace: '/', base: { branch: 'main', commit: 'c' }, now: 0 }), [])
  answer('approve')
  book.decide('r', startTasks(1))
  book.decide('r', () => [
    { type: 'attempt.seated', task: 'a', seat: { lane: '/', home: '/', session: 's', route: {} } },
  ])
  watch = new Watch(book, () => true)
  watch.heard('r-a1', true)
})

test('a member that is idle for 30 minutes is raised once, and the gate goes when it stirs', () => {
  pass(30)
  expect(open()).toEqual([])
  pass(1)
  expect([open(), runState(book.get('r'))]).toMatchObject([[{ kind: 'stall', why: 'idle' }], 'waiting'])
  watch.heard('r-a1', true)
  pass(59)
  expect(open()).toEqual([])
})

test('a member that is busy for 60 minutes without progress is raised once', () => {
  const busyFor = (minutes) => Array.from({ length: minutes }, () => (pass(1), watch.heard('r-a1', false)))
  busyFor(61)
  expect(open()).toMatchObject([{ kind: 'stall', why: 'stuck' }])
  answer('wait')
  busyFor(60)
  expect(open()).toEqual([])
  expect(book.decide('r', checkTaskBudget('r-a1')).gates.at(-1).subject).toMatchObject({
    kind: 'budget',
    measure: 'minutes',
    spent: 121,
  })
})

test("neither a night's sleep nor a wait for a person is a stall, or time spent", () => {
  vi.setSystemTime(Date.now() + 8 * 60 * 60_000)
  pass(1)
  book.decide(
    'r',
    requestApproval('r-a1', { kind: 'tool', task: 'a', member: 'ana', tool: 'bash', detail: 'x', reason: '' }, 'q'),
  )
  pass(500)
  answer('allow')
  pass(1)
  expect([open(), book.get('r').activeMs]).toEqual([[], 2 * TICK_MS])
})
