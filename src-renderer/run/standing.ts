// How the states of the run model look on screen, and the lookups that every node of a large graph repeats.
import type { Message } from '#shared/i18n/message.ts'
import { openGates, taskOfGate } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { RunState } from '#shared/run/progress.ts'
import { type Remedy, waitsOf } from '#shared/run/waiting.ts'
import type { Run, Task, TaskState } from '#shared/run/run.ts'
import type { Status } from '../components/status-icon.tsx'

export const RUN_STATUS: Record<RunState, Status> = {
  staged: 'needs',
  running: 'active',
  paused: 'paused',
  waiting: 'needs',
  ready: 'needs',
  delivered: 'good',
  discarded: 'dropped',
}

export const TASK_STATUS: Record<TaskState, Status> = {
  pending: 'idle',
  running: 'active',
  blocked: 'paused',
  completed: 'good',
  failed: 'bad',
  cancelled: 'dropped',
}

export interface Standing {
  task: Task
  status: Status
  /** Why it is neither moving nor finished. */
  reason?: Message
  remedy?: Remedy
}

export function hasEnded(run: Pick<Run, 'phase'>): boolean {
  return run.phase === 'delivered' || run.phase === 'discarded'
}

const cache = new WeakMap<Run, { connected: boolean; standings: Map<string, Standing> }>()

const lastStandings = new WeakMap<Task, Standing>()

function gistOf({ status, reason, remedy }: Standing): string {
  return JSON.stringify([status, reason, remedy?.kind === 'answer' ? remedy.gate.id : remedy])
}

function keepIdentity(standing: Standing): Standing {
  const last = lastStandings.get(standing.task)
  if (last && gistOf(last) === gistOf(standing)) return last
  lastStandings.set(standing.task, standing)
  return standing
}

/** By task id, worked out once for each revision. A standing that has not changed is the same object as before. */
export function standingsOf(run: Run, connected: boolean): Map<string, Standing> {
  const cached = cache.get(run)
  if (cached?.connected === connected) return cached.standings

  const waits = hasEnded(run) ? undefined : waitsOf(run, connected)
  const gated = new Set(openGates(run).map(taskOfGate))
  const statusOf = (task: Task): Status => {
    if (gated.has(task.id)) return 'needs'
    if (hasEnded(run) && !isFinished(task)) return 'dropped'
    if (task.state !== 'running') return TASK_STATUS[task.state]
    return connected ? (run.paused ? 'paused' : 'active') : 'unknown'
  }
  const standings = new Map(
    run.tasks.map((task) => [task.id, keepIdentity({ task, status: statusOf(task), ...waits?.get(task.id) })]),
  )
  cache.set(run, { connected, standings })
  return standings
}
