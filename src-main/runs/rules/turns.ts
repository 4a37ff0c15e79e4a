// What follows when a member's turn ends without an accepted hand-in.
import type { TurnEnd } from '#shared/bridge-protocol.ts'
import type { RunFact } from '#shared/run/events.ts'
import { gateOfKind } from '#shared/run/gate.ts'
import { memberByName, pendingHandIn } from '#shared/run/lookup.ts'
import { isHalted } from '#shared/run/progress.ts'
import type { Cue, Run } from '#shared/run/run.ts'
import { askPerson, type Decision, move, openGate, type TaskAtWork, whileRunning, withdrawGates } from './decision.ts'
import { receiveHandIn } from './hand-ins.ts'

const PASSING_FAULTS = new Set([
  'RATE_LIMIT',
  'SERVER',
  'TIMEOUT',
  'TRANSPORT',
  'EMPTY_RESPONSE',
  'STREAM_CLOSED',
  'MALFORMED_RESPONSE',
])
/** Every member on that provider would meet these too. */
const ACCOUNT_FAULTS = new Set(['AUTH', 'QUOTA', 'MISSING_CREDENTIAL', 'INVALID_CREDENTIAL', 'HTTP_402'])
/** Each wait follows DSH's own retries, which take about 16 s. After the last, a person is asked. */
const BACKOFF_SECONDS = [2, 5, 10, 30, 60, 120, 300]
const MOST_HANDOVERS = 3

const cue = (task: TaskAtWork, next: Cue): RunFact => ({ type: 'attempt.cued', task: task.id, cue: next })

export function endTurn(attempt: string, turn: number, end: TurnEnd): Decision {
  return whileRunning(attempt, (task, run, moment) => {
    if (task.attempt.turn !== turn) return []
    if (end.kind === 'interrupted' || pendingHandIn(task)) return [cue(task, { kind: 'interrupted' })]
    // A person has taken the task, so nobody needs reminding or asking.
    if (gateOfKind(run, 'taken', task.id)) return [move(task, 'blocked')]
    if (end.kind === 'error') return followError(run, task, end, moment.now)
    // In a room, prose is an answer, and a reminder to hand it in would cost a second model call.
    if (end.kind === 'stopped' && end.lastWords && run.origin?.kind === 'room')
      return receiveHandIn(attempt, `prose-${turn}`, { summary: end.lastWords })(run, moment)
    if (end.kind === 'stopped' && task.attempt.strikes.silences === 0) return [cue(task, { kind: 'reminder' })]
    return askPerson(run, { kind: 'silence', task: task.id, words: end.kind === 'stopped' ? end.lastWords : '' })
  })
}

function followError(
  run: Run,
  task: TaskAtWork,
  { code, detail: words, at }: TurnEnd & { kind: 'error' },
  now: number,
): RunFact[] {
  const { strikes, member, usesFallback } = task.attempt
  const detail = `${words} (${code})`
  if (code === 'CONTEXT_WINDOW_EXCEEDED' && strikes.handovers < MOST_HANDOVERS) return [cue(task, { kind: 'handover' })]
  if (!PASSING_FAULTS.has(code) && !ACCOUNT_FAULTS.has(code))
    return askPerson(run, { kind: 'error', task: task.id, source: 'model', detail })

  // It failed while no engine listened, and a person has since mended the cause for a teammate.
  const isStale = run.gates.some(
    ({ subject, closed }) => subject.kind === 'error' && !subject.task && closed && at <= closed.at && closed.at <= now,
  )
  if (isStale) return [cue(task, { kind: 'retry' })]

  // Money that a person did not mean to spend elsewhere is theirs to decide on, so an account's fault never falls back.
  const isPassing = PASSING_FAULTS.has(code)
  if (isPassing && memberByName(run, member).fallback && !usesFallback) return [cue(task, { kind: 'fallback' })]
  const wait = isPassing ? BACKOFF_SECONDS[strikes.outages] : undefined
  if (wait !== undefined) return [cue(task, { kind: 'backoff', notBefore: now + wait * 1000 })]
  const halt = isHalted(run) ? [] : [openGate(run, { kind: 'error', source: 'model', detail })]
  return [...withdrawGates(run, task.id), cue(task, { kind: 'retry' }), move(task, 'pending'), ...halt]
}

/** In milliseconds. A wait that is longer than any backoff means that the clock was set back, and is not sat out. */
export function backoffLeft(cue: Cue, now: number): number {
  const left = cue.kind === 'backoff' ? cue.notBefore - now : 0
  return left > Math.max(...BACKOFF_SECONDS) * 1000 ? 0 : Math.max(0, left)
}

/** For how long nobody should call this provider, since some member of some run is backing off from it. */
export function providerRestLeft(runs: readonly Run[], provider: string | undefined, now: number): number {
  const waits = runs
    .flatMap((run) => run.tasks)
    .map(({ state, attempt }) =>
      state === 'running' && attempt && attempt.seat?.route.provider === provider ? backoffLeft(attempt.cue, now) : 0,
    )
  return Math.max(0, ...waits)
}
