// The phase bar, and the rules of a template that hold a phase back.
import type { Message } from '../i18n/message.ts'
import { plannersBefore } from '../plan/approval.ts'
import { sortGraph } from '../plan/graph.ts'
import { constraintsOf, uncovered } from './artifacts.ts'
import { isFinished } from './lookup.ts'
import type { Run, Task } from './run.ts'

export interface Phase {
  name: string
  /** `blocked`: it waits for a person. */
  state: 'pending' | 'running' | 'blocked' | 'completed' | 'cancelled'
  tasks: Task[]
}

/** Empty unless the plan names phases. */
export function phasesOf(run: Run): Phase[] {
  const byPhase = Map.groupBy(sortGraph(run.tasks).order, (task) => task.phase)
  const names = [...new Set([...(run.charter?.phases ?? []), ...byPhase.keys()])].filter((name) => name !== undefined)
  const mayGrow = run.tasks.some((task) => task.kind === 'plan' && !isFinished(task))
  return names.map((name) => {
    const tasks = byPhase.get(name) ?? []
    return { name, tasks, state: tasks.length === 0 && mayGrow ? 'pending' : stateOf(tasks) }
  })
}

function stateOf(tasks: readonly Task[]): Phase['state'] {
  const has = (...states: Task['state'][]): boolean => tasks.some(({ state }) => states.includes(state))
  if (has('blocked', 'failed')) return 'blocked'
  if (tasks.every(isFinished)) return has('completed') ? 'completed' : 'cancelled'
  return has('running', 'completed') ? 'running' : 'pending'
}

interface Violation {
  task: string
  reason: Message
}

/** Constraints that no task meets. An approval that follows a design does not pass while there are any. */
export function gapsAt(run: Run, approval: string): Message[] {
  const planners = plannersBefore(run.tasks, approval)
  if (planners.length === 0 || !planners.every(isFinished)) return []
  const standing = run.tasks.filter(({ state }) => state !== 'cancelled')
  return uncovered(constraintsOf(run), standing)
}

/** Those that stand now. */
export function violationsOf(run: Run): Violation[] {
  return run.tasks
    .filter((task) => !isFinished(task))
    .flatMap(({ id, kind, attempt }) => {
      const objection = attempt?.handIns.at(-1)?.objection
      const refused = objection?.kind === 'rules' ? objection.problems.map((problem) => problem.message) : []
      return (kind === 'approval' ? gapsAt(run, id) : refused).map((reason) => ({ task: id, reason }))
    })
}
