// Finding things in a run. A miss is a broken invariant, so it throws.
import { type Contract, contractOf, type Member } from '../plan/plan.ts'
import { type Attempt, CAPTAIN, type Check, type HandIn, type Objection, type Run, type Task } from './run.ts'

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

export function memberByName(run: Pick<Run, 'members' | 'formerMembers'>, name: string): Member {
  return required(
    [...run.members, ...run.formerMembers, CAPTAIN].find((member) => member.name === name),
    `member ${name}`,
  )
}

export function attemptOf(task: Task): Attempt {
  return required(task.attempt, `an attempt at ${task.id}`)
}

/** Oldest first. */
export function attemptsOf({ earlier, attempt }: Task): Attempt[] {
  return attempt ? [...earlier, attempt] : earlier
}

export function newTask(contract: Contract, candidates: string[]): Task {
  return { ...contractOf(contract), state: 'pending', candidates, earlier: [], history: [] }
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
  return attemptsOf(task).flatMap((attempt) => attempt.handIns.flatMap((handIn) => handIn.checks))
}

export function passed(check: Check): boolean {
  return check.exitCode === 0 && !check.timedOut
}

/** Whether it counts against the member. A conflict or a person's wish does not. */
export function isStrike(objection?: Objection): boolean {
  return objection?.kind === 'paths' || objection?.kind === 'check' || objection?.kind === 'rules'
}
