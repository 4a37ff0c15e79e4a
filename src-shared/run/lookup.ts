// Finding things in a run. A miss is a broken invariant, so it throws.
import type { Member } from '../plan/plan.ts'
import type { Attempt, Check, HandIn, Run, Task } from './run.ts'

export function required<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Error(`Expected ${what}`)
  return value
}

export function taskById(run: Pick<Run, 'tasks'>, id: string): Task {
  return required(
    run.tasks.find((task) => task.id === id),
    `task ${id}`,
  )
}

export function memberByName(run: Pick<Run, 'members'>, name: string): Member {
  return required(
    run.members.find((member) => member.name === name),
    `member ${name}`,
  )
}

export function attemptOf(task: Task): Attempt {
  return required(task.attempt, `an attempt at ${task.id}`)
}

export function isFinished(task: Pick<Task, 'state'>): boolean {
  return task.state === 'completed' || task.state === 'cancelled'
}

export function pendingHandIn(task: Task): HandIn | undefined {
  const last = task.attempt?.handIns.at(-1)
  return last?.result ? undefined : last
}

export function acceptedHandIn(task: Task): HandIn | undefined {
  return task.attempt?.handIns.find((handIn) => handIn.result === 'accepted')
}

/** The commit that the task added to the run's branch, if it changed anything. */
export function landedCommit(task: Task): string | undefined {
  const merged = acceptedHandIn(task)?.merged
  return merged?.commit === merged?.onto ? undefined : merged?.commit
}

export function checksOf(task: Task): Check[] {
  return task.attempt?.handIns.flatMap((handIn) => handIn.checks) ?? []
}

export function passed(check: Check): boolean {
  return check.exitCode === 0 && !check.timedOut
}
