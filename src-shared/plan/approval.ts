// A task of kind `plan` adds tasks to the graph. They wait behind the `approval` that follows it.
import { descendantsOf } from './graph.ts'
import type { Contract } from './plan.ts'

export function approvalAfter<Task extends Contract>(tasks: readonly Task[], planner: string): Task | undefined {
  return descendantsOf(tasks, planner).find(({ kind }) => kind === 'approval')
}

export function plannersBefore<Task extends Contract>(tasks: readonly Task[], approval: string): Task[] {
  return tasks.filter(({ id, kind }) => kind === 'plan' && approvalAfter(tasks, id)?.id === approval)
}
