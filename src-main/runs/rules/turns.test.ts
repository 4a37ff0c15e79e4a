import { expect, test } from 'vitest'
import { openGates } from '#shared/run/gate.ts'
import { answerGate } from './answers.ts'
import { move } from './decision.ts'
import { after, approvedRun, seat, start } from './test-run.ts'
import { endTurn, providerRestLeft } from './turns.ts'

const HOUR = 3_600_000
const atWork = after(approvedRun(), [start('a'), seat('a', 'lane-1')])
const fail = (turn: number, code: string, at: number) => endTurn('r-a', turn, { kind: 'error', code, detail: '', at })

test('a backoff does not grow when the clock is set back', () => {
  const run = after(atWork, [fail(1, 'RATE_LIMIT', HOUR)], HOUR)
  expect([HOUR, HOUR + 500, 0].map((now) => providerRestLeft([run], 'p', now))).toEqual([2000, 1500, 0])
})

test('a bad key still asks when the clock is set back to before the last answer', () => {
  const answered = after(atWork, [fail(1, 'AUTH', HOUR), answerGate({ gate: 'r-g1', answer: 'retry' })], HOUR)
  const run = after(answered, [() => [move({ id: 'a' }, 'running')], fail(2, 'AUTH', 0)], 0)
  expect(openGates(run)).toMatchObject([{ subject: { kind: 'error', source: 'model' } }])
})
