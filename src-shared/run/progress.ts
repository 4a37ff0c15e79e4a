// What a run's state means: where it stands, why each task waits, and what it has cost.
import type { DshName } from '../dsh.ts'
import { type Message, message } from '../i18n/message.ts'
import { type Gate, gateReason, openGates, taskOfGate } from './gate.ts'
import { checksOf, isFinished, passed, taskById } from './lookup.ts'
import type { Check, Run, Task, Usage } from './run.ts'
import { type Hold, schedule } from './schedule.ts'

export type RunState = 'staged' | 'running' | 'paused' | 'waiting' | 'ready' | 'delivered' | 'discarded'

export function runState(run: Run): RunState {
  if (run.phase !== 'active') return run.phase
  const gates = openGates(run)
  if (gates.some((gate) => gate.subject.kind === 'delivery')) return 'ready'
  if (run.paused) return 'paused'
  if (gates.length === 0 || run.tasks.some((task) => task.state === 'running')) return 'running'
  return isHalted(run) || schedule(run).starts.length === 0 ? 'waiting' : 'running'
}

/** A gate on the run as a whole is open, so nothing new starts. */
export function isHalted(run: Run): boolean {
  return openGates(run).some((gate) => taskOfGate(gate) === undefined)
}

/** By task id, one sentence for every task that is neither moving nor finished. */
export function waitingReasons(run: Run, dshConnected: boolean): Map<string, Message> {
  const gates = new Map(openGates(run).map((gate) => [taskOfGate(gate), gate]))
  const { holds } = schedule(run)
  const reasonFor = (task: Task): Message | undefined => {
    const gate = gates.get(task.id)
    if (gate) return gateReason(run, gate)
    if (task.state === 'running') return dshConnected ? outageOf(task) : message('waiting.dsh')
    const hold = holds.get(task.id)
    if (hold?.kind === 'dependencies') return describeHold(run, hold)
    if (run.phase === 'staged') return message('waiting.approval')
    if (run.paused) return message('waiting.paused')
    if (gates.has(undefined)) return message('waiting.gate')
    if (hold) return describeHold(run, hold)
    return message(dshConnected ? 'waiting.turn' : 'waiting.dsh')
  }
  const reasons = new Map<string, Message>()
  for (const task of run.tasks) {
    const reason = isFinished(task) ? undefined : reasonFor(task)
    if (reason) reasons.set(task.id, reason)
  }
  return reasons
}

function outageOf(task: Task): Message | undefined {
  return task.attempt?.strikes.outages ? message('waiting.provider') : undefined
}

function describeHold(run: Run, hold: Hold): Message {
  const title = (id: string): string => taskById(run, id).title
  if (hold.kind === 'scope') return message('waiting.scope', { task: title(hold.task) })
  if (hold.kind === 'dependencies') return message('waiting.dependencies', { tasks: hold.names.map(title) })
  return message('waiting.members', { count: hold.names.length, members: hold.names })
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
  const total: Usage = { calls: 0, input: 0, cached: 0, output: 0 }
  for (const usage of tasks.flatMap((task) => Object.values(task.attempt?.meters ?? {}))) {
    total.calls += usage.calls
    total.input += usage.input
    total.cached += usage.cached
    total.output += usage.output
  }
  return total
}

export function usageOfMember(run: Run, name: string): Usage {
  return usageOf(run.tasks.filter((task) => task.attempt?.member === name))
}

export function tokensIn(usage: Usage): number {
  return usage.input + usage.cached + usage.output
}

/** Enough of a run for the sidebar and the Inbox. */
export interface RunSummary extends Pick<Run, 'id' | 'workspace' | 'goal' | 'base' | 'branch' | 'createdAt'> {
  dsh: DshName
  state: RunState
  tasks: number
  finished: number
  working: number
  gates: Gate[]
}

export function summarize(run: Run): RunSummary {
  const { id, workspace, goal, base, branch, createdAt, dsh, tasks } = run
  return {
    id,
    workspace,
    goal,
    base,
    branch,
    createdAt,
    dsh,
    state: runState(run),
    tasks: tasks.length,
    finished: tasks.filter(isFinished).length,
    working: tasks.filter((task) => task.state === 'running').length,
    gates: openGates(run),
  }
}
