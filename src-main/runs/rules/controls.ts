// What a person can do to a run or a task without being asked: pause, stop, restart, skip, cancel, discard, archive.
import { message } from '#shared/i18n/message.ts'
import { suggestion } from '#shared/plan/fault.ts'
import { Refusal } from '#shared/problem.ts'
import { captainsWork, isCaptains, plannedTasks } from '#shared/run/captain.ts'
import { actionsFor, downstreamOf, endedBy, type TaskAction } from '#shared/run/controls.ts'
import type { RunFact } from '#shared/run/events.ts'
import { type Gate, openGates } from '#shared/run/gate.ts'
import { attemptOf, attemptsOf, isFinished, taskById } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { backToPlanGate } from './captain.ts'
import { askPerson, type Decision, move, openGate, reopen, withdrawGates } from './decision.ts'

export function requirePhase(run: Run, ...phases: Run['phase'][]): void {
  if (phases.includes(run.phase)) return
  const state = message(`runState.${run.phase === 'active' ? 'running' : run.phase}`)
  throw new Refusal('input', message('problem.wrongState', { run: run.id, state }))
}

export function requireTask(run: Run, id: string): Task {
  const task = run.tasks.find((one) => one.id === id)
  if (task) return task
  const hint = suggestion(
    id,
    run.tasks.map((one) => one.id),
  )
  throw new Refusal('input', message('problem.noTask', { run: run.id, task: id, hint }))
}

export function wrongAction(task: Task): Refusal {
  return new Refusal(
    'input',
    message('problem.wrongAction', { task: task.id, state: message(`taskState.${task.state}`) }),
  )
}

export function pauseRun(paused: boolean): Decision {
  return (run) => {
    if (run.paused === paused) return []
    requirePhase(run, 'active')
    return [{ type: 'run.paused', paused }]
  }
}

export const stopRun: Decision = (run, moment) => [
  ...pauseRun(true)(run, moment),
  ...run.tasks
    .filter((task) => task.state === 'running')
    .flatMap((task) => [...withdrawGates(run, task.id), interrupt(task), move(task, 'pending')]),
]

export const discardRun: Decision = (run) => {
  if (run.phase === 'discarded') return []
  requirePhase(run, 'staged', 'active')
  return endRun(run)
}

export function endRun(run: Run, answered?: Gate): RunFact[] {
  const others = openGates(run).filter((gate) => gate !== answered)
  return [
    ...others.map((gate): RunFact => ({ type: 'gate.closed', gate: gate.id })),
    ...run.tasks.filter((task) => !isFinished(task)).map((task) => move(task, 'cancelled')),
    { type: 'run.ended', phase: 'discarded' },
  ]
}

export function archiveRun(archived: boolean): Decision {
  return (run) => {
    requirePhase(run, 'delivered', 'discarded')
    return run.archived === archived ? [] : [{ type: 'run.archived', archived }]
  }
}

export function controlTask(id: string, action: TaskAction): Decision {
  return (run) => {
    const task = requireTask(run, id)
    if (!isCaptains(task)) requirePhase(run, 'active')
    if (!actionsFor(run, task).includes(action)) throw wrongAction(task)
    if (action === 'stop') return [interrupt(task), ...askPerson(run, { kind: 'stopped', task: id })]
    if (action === 'take') {
      const taken = { kind: 'taken', task: id } as const
      return task.state === 'running' ? [...withdrawGates(run, id), openGate(run, taken)] : askPerson(run, taken)
    }
    if (action !== 'restart') return endTasks(run, task, action)
    // What was cancelled along with it comes back too, so that its work is still reviewed and built upon.
    const revived = downstreamOf(run, task, (other) => other.state === 'cancelled' && attemptsOf(other).length === 0)
    if (isCaptains(task) && (captainsWork(run) ?? task) !== task)
      throw new Refusal('input', message('problem.captainAtWork'))
    return [...reopen(run), ...(task.state === 'cancelled' ? revived : [task]).flatMap((one) => startOver(run, one))]
  }
}

export function endTasks(run: Run, task: Task, action: 'skip' | 'cancel', answered?: Gate): RunFact[] {
  if (plannedTasks(run).length === 0) return endRun(run, answered)
  const cancel = (one: Task): RunFact[] => [...withdrawGates(run, one.id, answered), move(one, 'cancelled')]
  const ended = endedBy(run, task, action)
  return [...ended.flatMap(cancel), ...passOnWaits(run, ended), ...backToPlanGate(run, task)]
}

/** Those who go on without a task must still wait for what it waited for, such as an approval. */
function passOnWaits(run: Run, ended: readonly Task[]): RunFact[] {
  const awaitedThrough = (id: string): string[] => {
    const reached = new Set([id])
    for (const next of reached)
      for (const before of ended.find((task) => task.id === next)?.dependsOn ?? []) reached.add(before)
    return [...reached]
  }
  const isOpen = (task: Task): boolean => !isFinished(task) && !ended.includes(task)
  return run.tasks.filter(isOpen).flatMap((task): RunFact[] => {
    const added = task.dependsOn
      .flatMap(awaitedThrough)
      .filter((id) => !task.dependsOn.includes(id) && isOpen(taskById(run, id)))
    if (added.length === 0 || task.attempt) return []
    return [{ type: 'task.rewired', task: task.id, dependsOn: [...new Set([...task.dependsOn, ...added])] }]
  })
}

/** The attempt is fenced here. Its member is interrupted and its work saved afterwards, by the driver. */
export function startOver(run: Run, task: Task): RunFact[] {
  const retired: RunFact[] = task.attempt ? [{ type: 'attempt.retired', task: task.id, attempt: task.attempt.id }] : []
  return [...withdrawGates(run, task.id), ...retired, move(task, 'pending')]
}

export function interrupt(task: Task): RunFact {
  return { type: 'attempt.stopped', task: task.id, attempt: attemptOf(task).id }
}
