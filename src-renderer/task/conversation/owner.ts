import { taskOfGate } from '#shared/run/gate.ts'
import { attemptsOf, taskById } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Happenings } from './entries.ts'

/** The task that a conversation is about, as of the attempt that is shown. A session that is not ours has none. */
export interface Owner {
  run: Run
  task: Task
}

/** A gate belongs to the attempt that was the task's latest when it opened. */
export function happeningsOf({ run, task: { id, attempt } }: Owner): Happenings {
  const attempts = attemptsOf(taskById(run, id))
  const attemptAt = (time: number): string | undefined => attempts.findLast(({ startedAt }) => startedAt <= time)?.id
  return {
    handIns: attempt?.handIns,
    gates: run.gates.filter((gate) => taskOfGate(gate) === id && attemptAt(gate.openedAt) === attempt?.id),
  }
}
