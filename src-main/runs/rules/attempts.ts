// Starting attempts, and what follows when a member's turn ends without an accepted hand-in.
import type { TurnEnd } from '#shared/bridge-protocol.ts'
import type { RunFact } from '#shared/run/events.ts'
import { attemptsOf, findAttempt, pendingHandIn, taskById } from '#shared/run/lookup.ts'
import { isHalted } from '#shared/run/progress.ts'
import type { Cue, Usage } from '#shared/run/run.ts'
import { schedule } from '#shared/run/schedule.ts'
import { askPerson, type Decision, move, whileRunning } from './decision.ts'

const PASSING_FAULTS = new Set(['RATE_LIMIT', 'SERVER', 'TIMEOUT', 'TRANSPORT', 'EMPTY_RESPONSE'])
/** Each wait follows DSH's own retries, which take about 16 s. After the last, a person is asked. */
const BACKOFF_SECONDS = [2, 5, 10, 30, 60, 120, 300]

export function startTasks(room: number): Decision {
  return (run) => {
    if (run.phase !== 'active' || run.paused || isHalted(run)) return []
    const { starts, holds } = schedule(run)
    const [unstaffed] = [...holds].find(([, hold]) => hold.kind === 'members' && hold.names.length === 0) ?? []
    if (unstaffed !== undefined) return askPerson(run, { kind: 'unstaffed', task: unstaffed })
    let attempts = run.tasks.flatMap(attemptsOf).length
    return starts.slice(0, Math.max(0, room)).flatMap(({ task, member }): RunFact[] => {
      const moved = move({ id: task }, 'running')
      if (taskById(run, task).attempt) return [moved]
      return [{ type: 'attempt.started', task, member, attempt: `${run.id}-a${++attempts}` }, moved]
    })
  }
}

export function endTurn(attempt: string, turn: number, end: TurnEnd): Decision {
  return whileRunning(attempt, (task, run, { now }) => {
    if (task.attempt.turn !== turn) return []
    const { silences, outages } = task.attempt.strikes
    const cue = (next: Cue): RunFact[] => [{ type: 'attempt.cued', task: task.id, cue: next }]

    if (end.kind === 'interrupted' || pendingHandIn(task)) return cue({ kind: 'interrupted' })
    if (end.kind === 'error') {
      const wait = PASSING_FAULTS.has(end.code) ? BACKOFF_SECONDS[outages] : undefined
      if (wait !== undefined) return cue({ kind: 'backoff', notBefore: now + wait * 1000 })
      return askPerson(run, { kind: 'error', task: task.id, source: 'model', detail: `${end.detail} (${end.code})` })
    }
    if (end.kind === 'stopped' && silences === 0) return cue({ kind: 'reminder' })
    return askPerson(run, { kind: 'silence', task: task.id, words: end.kind === 'stopped' ? end.lastWords : '' })
  })
}

export function failAttempt(attempt: string, detail: string): Decision {
  return whileRunning(attempt, (task, run) =>
    askPerson(run, { kind: 'error', task: task.id, source: 'engine', detail }),
  )
}

/** Tokens are counted even when they arrive after their attempt has ended. */
export function meter(attempt: string, meterId: string, usage: Usage): Decision {
  return (run) => {
    const found = findAttempt(run, attempt)
    const isNews = found && usage.calls > (found.attempt.meters[meterId]?.calls ?? 0)
    return isNews ? [{ type: 'attempt.metered', task: found.task.id, attempt, meter: meterId, usage }] : []
  }
}
