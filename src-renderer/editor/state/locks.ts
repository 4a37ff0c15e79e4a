// What a run's progress has put beyond editing.
import { byName, type Site } from '#shared/plan/fields.ts'
import type { Plan } from '#shared/plan/plan.ts'
import { isCaptains } from '#shared/run/captain.ts'
import { SHAPE } from '#shared/run/contract-change.ts'
import { lockOf } from '#shared/run/revision.ts'
import type { Run, Task } from '#shared/run/run.ts'

/** The captain's tasks are no part of the plan, even where a draft has taken one's id. */
export function taskIn(run: Run | undefined, id: string): Task | undefined {
  const task = run && byName(run.tasks).get(id)
  return task && !isCaptains(task) ? task : undefined
}

/** With no `key`: whether the item must stay in the plan. */
export function isLocked(run: Run | undefined, { part, name, key = 'id' }: Site): boolean {
  const task = part === 'tasks' ? taskIn(run, name) : undefined
  if (!task || key === 'position') return false
  const lock = lockOf(task)
  if (key === 'id') return lock !== undefined || task.earlier.length > 0
  return lock === 'all' || (lock === 'shape' && SHAPE.some((fixed) => fixed === key))
}

export function isWiringLocked(run: Run | undefined, task: string): boolean {
  return isLocked(run, { part: 'tasks', name: task, key: 'dependsOn' })
}

/** For an edit that reaches many tasks: those that have ended stay as they were. */
export function sparingEnded(run: Run | undefined, before: Plan, after: Plan): Plan {
  const tasks = after.tasks.map((task) =>
    lockOf(taskIn(run, task.id)) === 'all' ? (byName(before.tasks).get(task.id) ?? task) : task,
  )
  return { ...after, tasks }
}
