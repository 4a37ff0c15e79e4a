// Starting attempts, and keeping their accounts.
import { captainsWork, isCaptains } from '#shared/run/captain.ts'
import type { RunFact } from '#shared/run/events.ts'
import { findAttempt, frontierOf } from '#shared/run/frontier.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import { isHalted, isUnderWay } from '#shared/run/progress.ts'
import type { Task, Usage } from '#shared/run/run.ts'
import { scheduleNext } from '#shared/run/schedule.ts'
import { askPerson, type Decision, move, whileRunning } from './decision.ts'
import { reachApproval } from './extensions.ts'
import { checkRunBudget } from './limits.ts'

export function startTasks(room: number): Decision {
  return (run, moment) => {
    if (!isUnderWay(run) || run.paused || isHalted(run)) return []
    const frontier = frontierOf(run)
    // Before approval, only the captain works.
    const { starts, holds, approvals } = scheduleNext(
      run.phase === 'active' ? run : { tasks: frontier.where(isCaptains) },
    )
    if (approvals[0] !== undefined && !captainsWork(run)) return reachApproval(run, approvals[0], moment)
    const [unstaffed] = [...holds].find(([, hold]) => hold.kind === 'members' && hold.names.length === 0) ?? []
    if (unstaffed !== undefined) return askPerson(run, { kind: 'unstaffed', task: unstaffed })
    if (starts.length === 0) return []
    const overspent = checkRunBudget(run, moment)
    if (overspent.length > 0) return overspent
    let attempts = frontier.total(attemptCount)
    return starts.slice(0, Math.max(0, room)).flatMap(({ task, member }): RunFact[] => {
      const moved = move({ id: task }, 'running')
      if (frontier.find(task)?.attempt) return [moved]
      return [{ type: 'attempt.started', task, member, attempt: `${run.id}-a${++attempts}` }, moved]
    })
  }
}

function attemptCount(task: Task): number {
  return attemptsOf(task).length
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
    const known = found?.attempt.meters[meterId]
    if (!found || usage.calls <= (known?.calls ?? 0)) return []
    const model = known?.model ?? found.attempt.seat?.route.model ?? ''
    return [{ type: 'attempt.metered', task: found.task.id, attempt, meter: meterId, usage: { ...usage, model } }]
  }
}
