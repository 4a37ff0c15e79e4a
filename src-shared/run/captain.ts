// The captain writes and revises plans. Neither it nor its tasks are part of the plan that it writes.
import type { Member } from '../plan/plan.ts'
import { frontierOf } from './frontier.ts'
import { isFinished } from './lookup.ts'
import { CAPTAIN, type Run, type Task } from './run.ts'

/** A team's lead, while the plan has it. */
export function captainsName({ charter, members }: Pick<Run, 'charter' | 'members'>): string {
  return members.find(({ name }) => name === charter?.team?.lead)?.name ?? CAPTAIN.name
}

export function isCaptains({ kind, derived }: Pick<Task, 'kind' | 'derived'>): boolean {
  return kind === 'plan' && derived !== undefined
}

export function plannedTasks({ tasks }: Pick<Run, 'tasks'>): Task[] {
  return tasks.filter((task) => !isCaptains(task))
}

/** The captain's task that has not ended. */
export function captainsWork(run: Pick<Run, 'tasks'>): Task | undefined {
  return frontierOf(run)
    .where(isCaptains)
    .find((task) => !isFinished(task))
}

/** The members, after the captain if it has been called. */
export function teamOf({ members, tasks }: Pick<Run, 'members' | 'tasks'>): Member[] {
  const isApart =
    tasks.some((task) => isCaptains(task) && task.candidates.includes(CAPTAIN.name)) &&
    !members.some(({ name }) => name === CAPTAIN.name)
  return isApart ? [CAPTAIN, ...members] : members
}

/** The planning task that this one is, or repairs. */
export function plannerOf({ tasks }: Pick<Run, 'tasks'>, task: Task): Task | undefined {
  const origin = task.kind === 'repair' ? tasks.find(({ id }) => id === task.derived?.from) : task
  return origin?.kind === 'plan' ? origin : undefined
}
