// Every change to a run is a decision: a pure function from the run as it is to the facts that follow.
import type { Message } from '#shared/i18n/message.ts'
import type { RunFact } from '#shared/run/events.ts'
import { frontierOf } from '#shared/run/frontier.ts'
import { type Gate, type GateSubject, openGates, taskOfGate } from '#shared/run/gate.ts'
import type { Attempt, Run, Task, TaskState } from '#shared/run/run.ts'
import type { Settings } from '#shared/settings.ts'

export interface Moment {
  now: number
  settings: Settings
  /** For text that is stored, such as the title of a derived task. */
  say: (message: Message) => string
}

/** No facts: nothing to do, or too late. It throws a `Refusal` only at a person's request. */
export type Decision = (run: Run, moment: Moment) => RunFact[]

export type TaskAtWork = Task & { attempt: Attempt }

// Gates and attempts are numbered within their run, so an id alone finds its run.
export const runIdIn = (id: string): string => id.split('-')[0] ?? id

export function openGate(run: Run, subject: GateSubject): RunFact {
  return { type: 'gate.opened', gate: `${run.id}-g${run.gates.length + 1}`, subject }
}

export function taskRunning(run: Run, attempt: string): TaskAtWork | undefined {
  return frontierOf(run).running.find((task): task is TaskAtWork => task.attempt?.id === attempt)
}

/** Fences a result: it counts only while its attempt is running. */
export function whileRunning(
  attempt: string,
  decide: (task: TaskAtWork, run: Run, moment: Moment) => RunFact[],
): Decision {
  return (run, moment) => {
    const task = taskRunning(run, attempt)
    return task ? decide(task, run, moment) : []
  }
}

export function move({ id }: Pick<Task, 'id'>, state: TaskState): RunFact {
  return { type: 'task.moved', task: id, state }
}

/** The task keeps its lane and frees its member. */
export function askPerson(run: Run, subject: GateSubject & { task: string }): RunFact[] {
  const state = subject.kind === 'failed' ? 'failed' : 'blocked'
  return [...withdrawGates(run, subject.task), move({ id: subject.task }, state), openGate(run, subject)]
}

/** No task: the gates on the run as a whole. */
export function withdrawGates(run: Run, task: string | undefined, answered?: Gate): RunFact[] {
  const overtaken = openGates(run).filter((gate) => gate !== answered && taskOfGate(gate) === task)
  return overtaken.map((gate) => ({ type: 'gate.closed', gate: gate.id }))
}

/** There is new work, so the run is no longer ready, nor on its way to being delivered. */
export function reopen(run: Run): RunFact[] {
  return run.delivering ? [{ type: 'run.delivering', delivering: false }] : withdrawGates(run, undefined)
}
