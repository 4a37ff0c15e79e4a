// Budgets and stalls: the points at which a run stops by itself to ask.
import { type Budget, budgetsOf } from '#shared/run/budget.ts'
import type { RunFact } from '#shared/run/events.ts'
import { frontierOf } from '#shared/run/frontier.ts'
import { gateOfKind, type GateSubject, openGates, taskOfGate } from '#shared/run/gate.ts'
import { isHalted } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Settings } from '#shared/settings.ts'
import { askPerson, type Decision, openGate, whileRunning } from './decision.ts'

function crossed(run: Run, task: Task | undefined, settings: Settings): Budget | undefined {
  return budgetsOf(run, task, settings).find(({ spent, limit }) => spent >= limit)
}

/** Asked before a task starts and before each model request, so a run that has no more to spend is never stopped. */
export const checkRunBudget: Decision = (run, { settings }) => {
  const budget = isHalted(run) || frontierOf(run).isDone ? undefined : crossed(run, undefined, settings)
  return budget ? [openGate(run, { kind: 'budget', ...budget })] : []
}

export function checkTaskBudget(attempt: string): Decision {
  return whileRunning(attempt, (task, run, { settings }) => {
    const budget = crossed(run, task, settings)
    return budget ? askPerson(run, { kind: 'budget', task: task.id, ...budget }) : []
  })
}

/** The running tasks whose time counts: none that waits for a person does. */
export function clockedTasks(run: Run): Task[] {
  if (run.paused || isHalted(run)) return []
  const gated = new Set(openGates(run).flatMap((gate) => (gate.subject.kind === 'stall' ? [] : [taskOfGate(gate)])))
  return frontierOf(run).running.filter((task) => !gated.has(task.id))
}

export function clock(ms: number): Decision {
  return (run) => {
    const tasks = clockedTasks(run).map(({ id }) => id)
    return tasks.length > 0 ? [{ type: 'run.clocked', ms, tasks }] : []
  }
}

type Stall = GateSubject & { kind: 'stall' }

/** Once an attempt for each reason. The member is left running. */
export function raiseStall(attempt: string, why: Stall['why'], minutes: number): Decision {
  return whileRunning(attempt, (task, run) => {
    const wasRaised = run.gates.some(
      ({ subject }) => subject.kind === 'stall' && subject.attempt === attempt && subject.why === why,
    )
    const isAtGate = openGates(run).some((gate) => taskOfGate(gate) === task.id)
    return wasRaised || isAtGate ? [] : [openGate(run, { kind: 'stall', task: task.id, attempt, why, minutes })]
  })
}

export function clearStall(attempt: string, madeProgress: boolean): Decision {
  return whileRunning(attempt, (task, run): RunFact[] => {
    const gate = gateOfKind(run, 'stall', task.id)
    const isOver = gate?.subject.kind === 'stall' && (madeProgress || gate.subject.why === 'idle')
    return gate && isOver ? [{ type: 'gate.closed', gate: gate.id }] : []
  })
}
