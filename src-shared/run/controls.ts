// What a person can do to a task, apart from answering its gate.
import { isFinished } from './lookup.ts'
import type { Run, Task } from './run.ts'

/**
 * `stop`: interrupts its member, and holds the task at a gate with its lane.
 * `restart`: a new attempt from the run's head; the old one's work is saved to a ref.
 * `skip`: ends it, and its dependents go on without it. `cancel`: ends it and all that depends on it.
 */
export const TASK_ACTIONS = ['stop', 'restart', 'skip', 'cancel'] as const
export type TaskAction = (typeof TASK_ACTIONS)[number]

export function actionsFor(run: Pick<Run, 'phase'>, task: Task): TaskAction[] {
  if (run.phase !== 'active' || task.state === 'completed') return []
  if (task.state === 'cancelled') return ['restart']
  if (task.state === 'running') return [...TASK_ACTIONS]
  return task.attempt ? ['restart', 'skip', 'cancel'] : ['skip', 'cancel']
}

/** The task, and every task that depends on it, however indirectly, through tasks that `follows` lets in. */
export function downstreamOf(run: Pick<Run, 'tasks'>, task: Task, follows: (task: Task) => boolean): Task[] {
  const reached = new Map([[task.id, task]])
  for (const { id } of reached.values()) {
    for (const other of run.tasks) if (other.dependsOn.includes(id) && follows(other)) reached.set(other.id, other)
  }
  return [...reached.values()]
}

/** The tasks that the action ends. A skip also ends reviews that are left with nothing to review. */
export function endedBy(run: Pick<Run, 'tasks'>, task: Task, action: 'skip' | 'cancel'): Task[] {
  if (action === 'cancel') return downstreamOf(run, task, (other) => !isFinished(other) && !other.attempt)
  const gone = new Set([task, ...run.tasks.filter(({ state }) => state === 'cancelled')].map(({ id }) => id))
  const isNeedless = (other: Task): boolean =>
    !isFinished(other) && other.reviews.includes(task.id) && other.reviews.every((id) => gone.has(id))
  return [task, ...run.tasks.filter(isNeedless)]
}
