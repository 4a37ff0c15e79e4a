// What the charts need of one run: each fact with its time.
import { plannedTasks } from '#shared/run/captain.ts'
import { acceptedHandIn, attemptsOf } from '#shared/run/lookup.ts'
import { isErrand } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Count } from '#shared/workbench/insights.ts'
import {
  isOwnWork,
  passedFirstTime,
  type RefusalFacts,
  refusalsOf,
  type Spending,
  spendingOf,
} from '#shared/workbench/run-facts.ts'

export interface Ledger extends Pick<Run, 'workspace' | 'dsh' | 'createdAt' | 'gates'> {
  times: Record<Count, number[]>
  spending: (Spending & { at: number })[]
}

export function ledgerOf(run: Run): Ledger {
  const { workspace, dsh, createdAt, gates } = run
  // An errand costs tokens and may wait for a person, but an answer in a room is not a piece of work.
  const tasks = isErrand(run) ? [] : plannedTasks(run)
  const completed = tasks.filter((task) => isOwnWork(task) && task.state === 'completed')
  const completedAt = (task: Task): number => acceptedHandIn(task)?.settledAt ?? task.attempt?.endedAt ?? createdAt
  const refusedAt = ({ task, objection }: RefusalFacts): number =>
    attemptsOf(task)
      .flatMap(({ handIns }) => handIns)
      .find((handIn) => handIn.objection === objection)?.settledAt ?? createdAt
  const times = {
    completed: completed.map(completedAt),
    firstPass: completed.filter((task) => passedFirstTime(run, task)).map(completedAt),
    refusals: tasks.flatMap(refusalsOf).map(refusedAt),
    repairs: tasks.flatMap((task) => (task.kind === 'repair' && task.derived && attemptsOf(task)[0]?.startedAt) || []),
    restarts: tasks.flatMap(({ earlier }) => earlier.map(({ startedAt, endedAt }) => endedAt ?? startedAt)),
  }
  const spending = run.tasks
    .flatMap(attemptsOf)
    .flatMap((attempt) =>
      spendingOf([attempt]).map((spent) => ({ ...spent, at: attempt.endedAt ?? attempt.startedAt })),
    )
  return { workspace, dsh, createdAt, gates, times, spending }
}
