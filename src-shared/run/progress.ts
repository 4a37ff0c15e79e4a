// What a run's state means: where it stands, and what it has cost.
import type { DshName } from '../dsh.ts'
import { captainsWork, isCaptains } from './captain.ts'
import { frontierOf } from './frontier.ts'
import { type Gate, openGates, taskOfGate } from './gate.ts'
import { attemptsOf, checksOf, isFinished, passed, pendingHandIn } from './lookup.ts'
import type { Attempt, Check, Run, Task, Usage } from './run.ts'
import { scheduleNext } from './schedule.ts'

export type RunState = 'staged' | 'running' | 'paused' | 'waiting' | 'ready' | 'delivered' | 'discarded'

export function runState(run: Run): RunState {
  if (run.phase === 'staged' && captainsWork(run)) return openGates(run).length > 0 ? 'waiting' : 'running'
  if (run.phase !== 'active') return run.phase
  const gates = openGates(run)
  if (gates.some((gate) => gate.subject.kind === 'delivery')) return 'ready'
  if (run.paused) return 'paused'
  if (gates.length === 0) return 'running'
  const { starts, approvals } = scheduleNext(run)
  const canStart = !isHalted(run) && (starts.length > 0 || (approvals.length > 0 && !captainsWork(run)))
  return canStart || movingTasks(run).length > 0 ? 'running' : 'waiting'
}

/** The running tasks that nothing holds. When members are held, what they have handed in still lands. */
export function movingTasks(run: Run): Task[] {
  const { running } = frontierOf(run)
  if (run.paused || isHalted(run)) return running.filter(pendingHandIn)
  const held = new Set(openGates(run).flatMap((gate) => (gate.subject.kind === 'taken' ? [] : [taskOfGate(gate)])))
  return running.filter((task) => !held.has(task.id))
}

export function isErrand({ origin }: Pick<Run, 'origin'>): boolean {
  return origin !== undefined && origin.kind !== 'card'
}

/** Approved, or with the captain at work on its plan. */
export function isUnderWay(run: Run): boolean {
  return run.phase === 'active' || captainsWork(run) !== undefined
}

/** A gate on the run as a whole is open, so no task starts and no model is called. */
export function isHalted(run: Run): boolean {
  return openGates(run).some((gate) => taskOfGate(gate) === undefined)
}

/** Every distinct `verify` command of the work that landed, with its clean pass on the run's head if there is one. */
export function finalVerdicts(run: Run): { command: string; pass?: Check }[] {
  const landed = run.tasks.filter((task) => task.state === 'completed')
  const clean = [...landed.flatMap(checksOf), ...run.finalChecks].filter(
    (check) => check.purpose === 'verify' && check.commit === run.head && check.pristine,
  )
  return [...new Set(landed.flatMap((task) => task.verify))].map((command) => {
    const last = clean.findLast((check) => check.command === command)
    return { command, pass: last && passed(last) ? last : undefined }
  })
}

export function usageOf(tasks: readonly Task[]): Usage {
  return usageOfAttempts(tasks.flatMap(attemptsOf))
}

export function usageOfAttempts(attempts: readonly Attempt[]): Usage {
  const total: Usage = { calls: 0, input: 0, cached: 0, output: 0 }
  for (const usage of attempts.flatMap((attempt) => Object.values(attempt.meters))) {
    total.calls += usage.calls
    total.input += usage.input
    total.cached += usage.cached
    total.output += usage.output
  }
  return total
}

export function usageOfMember(run: Run, name: string): Usage {
  return usageOfAttempts(run.tasks.flatMap(attemptsOf).filter((attempt) => attempt.member === name))
}

export function tokensIn(usage: Usage): number {
  return usage.input + usage.cached + usage.output
}

/** Enough of a run for the sidebar and the Inbox. */
export interface RunSummary extends Pick<
  Run,
  'id' | 'workspace' | 'goal' | 'base' | 'branch' | 'createdAt' | 'archived' | 'origin'
> {
  dsh: DshName
  state: RunState
  tasks: number
  finished: number
  working: number
  gates: Gate[]
}

export function summarize(run: Run): RunSummary {
  const { id, workspace, goal, base, branch, createdAt, dsh } = run
  const frontier = frontierOf(run)
  const captains = frontier.where(isCaptains)
  return {
    id,
    workspace,
    goal,
    base,
    branch,
    createdAt,
    archived: run.archived,
    origin: run.origin,
    dsh,
    state: runState(run),
    tasks: run.tasks.length - captains.length,
    finished: frontier.total(isFinished) - captains.filter(isFinished).length,
    working: movingTasks(run).length,
    gates: openGates(run),
  }
}
