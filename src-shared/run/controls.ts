// What a person can do to a task, apart from answering its gate.
import { descendantsOf } from '../plan/graph.ts'
import { isCaptains } from './captain.ts'
import { gateOfKind } from './gate.ts'
import { isFinished } from './lookup.ts'
import type { Run, Task } from './run.ts'

/**
 * `stop`: interrupts its member, and holds the task at a gate with its lane.
 * `take`: a person works in its lane and hands in, while its member still may.
 * `restart`: a new attempt from the run's head; the old one's work is saved to a ref.
 * `skip`: ends it, and its dependents go on without it. `cancel`: ends it and all that depends on it.
 */
export const TASK_ACTIONS = ['stop', 'take', 'restart', 'skip', 'cancel'] as const
export type TaskAction = (typeof TASK_ACTIONS)[number]

export function actionsFor(run: Pick<Run, 'phase' | 'gates'>, task: Task): TaskAction[] {
  const isUnderWay = run.phase === 'active' || (run.phase === 'staged' && isCaptains(task))
  if (!isUnderWay || task.state === 'completed') return []
  if (task.state === 'cancelled') return ['restart']
  const isBeingJudged = task.attempt?.handIns.some(({ result }) => result === undefined || result === 'accepted')
  const offered: Record<TaskAction, boolean> = {
    stop: task.state === 'running',
    take:
      task.kind !== 'plan' && task.attempt?.seat !== undefined && !isBeingJudged && !gateOfKind(run, 'taken', task.id),
    restart: task.attempt !== undefined,
    skip: true,
    cancel: true,
  }
  return TASK_ACTIONS.filter((action) => offered[action])
}

/** The task, and every task that depends on it, however indirectly, through tasks that `follows` lets in. */
export function downstreamOf(run: Pick<Run, 'tasks'>, task: Task, follows: (task: Task) => boolean): Task[] {
  return [task, ...descendantsOf(run.tasks.filter(follows), task.id)]
}

/** The tasks that the action ends. With them go the repairs that no round is left to want. */
export function endedBy(run: Pick<Run, 'tasks'>, task: Task, action: 'skip' | 'cancel'): Task[] {
  const isUnstarted = (other: Task): boolean => !isFinished(other) && !other.attempt
  const ended =
    action === 'cancel' ? downstreamOf(run, task, isUnstarted) : [task, ...leftWithNothingToReview(run, task)]
  const isNeedless = (repair: Task): boolean => {
    const rounds = run.tasks.filter(
      (other) => other.derived && other.kind !== 'repair' && other.dependsOn.includes(repair.id),
    )
    return (
      rounds.some((round) => ended.includes(round)) &&
      rounds.every((round) => ended.includes(round) || isFinished(round))
    )
  }
  const repairs = run.tasks.filter(
    (other) => other.kind === 'repair' && other.derived && !isFinished(other) && !ended.includes(other),
  )
  return [...ended, ...repairs.filter(isNeedless)]
}

function leftWithNothingToReview(run: Pick<Run, 'tasks'>, task: Task): Task[] {
  const gone = new Set([task, ...run.tasks.filter(({ state }) => state === 'cancelled')].map(({ id }) => id))
  return run.tasks.filter(
    (other) => !isFinished(other) && other.reviews.includes(task.id) && other.reviews.every((id) => gone.has(id)),
  )
}
