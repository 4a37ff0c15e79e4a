// What the posts of a run's room mean for the person.
import { isFinished } from '#shared/run/lookup.ts'
import type { Post, Run, Task } from '#shared/run/run.ts'
import { hasEnded } from '../run/standing.ts'

export type Fate = 'waiting' | 'read' | 'expired'

/** Of a post to a task. The task may have been taken out of the plan since. */
export function fateOf(run: Run, { delivered, to }: Post): Fate {
  if (delivered) return 'read'
  const task = run.tasks.find(({ id }) => id === to?.task)
  if (!task || hasEnded(run) || isFinished(task)) return 'expired'
  return to?.attempt === undefined || to.attempt === task.attempt?.id ? 'waiting' : 'expired'
}

export function isForPerson({ kind, to }: Post): boolean {
  return kind === 'message' && !to
}

/** Only of the present attempt, and only while the task is open: after that its hand-in says more. */
export function latestNote({ posts }: Pick<Run, 'posts'>, task: Task): Post | undefined {
  const { attempt } = task
  if (!attempt || isFinished(task)) return undefined
  return posts.findLast(({ kind, from, at }) => kind === 'note' && from?.task === task.id && at >= attempt.startedAt)
}
