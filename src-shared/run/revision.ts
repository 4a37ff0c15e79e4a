// Editing the plan of a run: what is allowed, and what it would interrupt. The editor and the engine both ask here.
import { type Message, message } from '../i18n/message.ts'
import { checkPlan, type PlanRules } from '../plan/check.ts'
import type { PlanFault } from '../plan/fault.ts'
import { commandsOf, type Contract, contractOf, type Member, type Plan } from '../plan/plan.ts'
import { staff } from '../plan/staffing.ts'
import { isCaptains, plannedTasks } from './captain.ts'
import { changedTerms, differing, SHAPE } from './contract-change.ts'
import { isFinished, pendingHandIn } from './lookup.ts'
import type { Run, Task } from './run.ts'

export interface Effect {
  kind:
    | 'added'
    | 'removed'
    | 'skipped'
    | 'team'
    | 'changed'
    | 'told'
    | 'returned'
    | 'reassigned'
    | 'rerouted'
    | 'reopened'
    | 'prepare'
    | 'commands'
  task?: string
  /** Work under way is interrupted, or something that was checked no longer counts. */
  disruptive: boolean
  message: Message
}

export interface RevisionVerdict {
  plan: Plan
  faults: PlanFault[]
  effects: Effect[]
  candidates: Map<string, string[]>
}

const DISRUPTIVE = new Set<Effect['kind']>(['returned', 'reassigned', 'reopened', 'prepare'])
const MEMBER_TERMS = ['role', 'provider', 'model', 'effort', 'instructions', 'fallback', 'tools'] as const

/** The run's plan as it stands, with the tasks that the engine has added. */
export function planOf({ goal, prepare, members, tasks }: Run): Plan {
  return { goal, prepare, members, tasks: plannedTasks({ tasks }).map(contractOf) }
}

/** `all`: it has ended, and only its position may change. `shape`: it has started, so its id, kind and edges in stay. */
export function lockOf(task: Task | undefined): 'all' | 'shape' | undefined {
  if (!task) return undefined
  return isFinished(task) ? 'all' : task.attempt ? 'shape' : undefined
}

export function checkRevision(whole: Run, value: unknown, rules?: PlanRules): RevisionVerdict {
  const run = { ...whole, tasks: plannedTasks(whole) }
  const { plan, faults: found } = checkPlan(value, {
    ...rules,
    setup: run.setup,
    existing: new Set(run.tasks.map(({ id }) => id)),
  })
  const before = new Map(run.tasks.map((task) => [task.id, task]))
  const indexes = new Map(plan.tasks.map((task, index) => [task.id, index]))
  const faults = found.filter(({ path: [list, index], message: { key } }) => {
    const task = list === 'tasks' && typeof index === 'number' ? before.get(plan.tasks[index]?.id ?? '') : undefined
    // An ended task may name a member who has left, and a derived one was never held to a written contract.
    if (key === 'plan.unknown.member' || key === 'plan.unknown.role') return !task || !isFinished(task)
    if (key === 'plan.cannotWrite' || key === 'plan.noApproval') return !task || !isFinished(task)
    if (key === 'plan.contractNeeds') return !task?.derived
    // Judged below, by who has really done the work.
    return key !== 'plan.selfReview'
  })

  for (const { id } of whole.tasks.filter(isCaptains)) {
    const index = indexes.get(id)
    if (index !== undefined) faults.push({ path: ['tasks', index, 'id'], message: message('plan.reserved', { id }) })
  }
  for (const task of run.tasks) {
    const index = indexes.get(task.id)
    faults.push(...lockFaults(task, index, plan.tasks[index ?? -1]))
  }

  const { candidates, selfReviews } = staff({
    members: plan.members,
    tasks: plan.tasks.map((contract) => {
      const task = before.get(contract.id)
      if (task && isFinished(task)) return { ...contract, member: task.attempt?.member ?? contract.member, reviews: [] }
      return task && keepsMember(task, contract, plan.members)
        ? { ...contract, member: task.attempt?.member }
        : contract
    }),
  })
  for (const id of selfReviews)
    faults.push({ path: ['tasks', indexes.get(id) ?? 0, 'reviews'], message: message('plan.selfReview', { id }) })
  return { plan, faults, candidates, effects: effectsOf(run, plan) }
}

function lockFaults(task: Task, index: number | undefined, contract: Contract | undefined): PlanFault[] {
  const { id } = task
  const lock = lockOf(task)
  if (!lock && task.earlier.length === 0) return []
  if (index === undefined || !contract)
    return [{ path: ['tasks'], message: message(lock === 'all' ? 'plan.finished' : 'plan.startedRemoved', { id }) }]
  const keys = lock ? differing(task, contract, SHAPE) : []
  if (lock !== 'all')
    return keys.map((key) => ({ path: ['tasks', index, key], message: message('plan.startedRewired', { id, key }) }))
  const [key] = [...keys, ...changedTerms(task, contract), ...differing(task, contract, ['member', 'role'])]
  return key ? [{ path: ['tasks', index, key], message: message('plan.finished', { id }) }] : []
}

function keepsMember({ attempt }: Task, contract: Contract, members: readonly Member[]): boolean {
  const member = members.find(({ name }) => name === attempt?.member)
  if (!member) return false
  return contract.member === undefined
    ? (contract.role ?? member.role) === member.role
    : contract.member === member.name
}

function effectsOf(run: Run, plan: Plan): Effect[] {
  const effect = (kind: Exclude<Effect['kind'], 'team'>, task?: Contract, params = {}): Effect => ({
    kind,
    task: task?.id,
    disruptive: DISRUPTIVE.has(kind),
    message: message(`effect.${kind}`, { task: task?.title ?? '', ...params }),
  })
  const before = new Map(run.tasks.map((task) => [task.id, task]))
  const kept = new Set(plan.tasks.map((task) => task.id))

  const effects = plan.tasks.flatMap((contract): Effect[] => {
    const task = before.get(contract.id)
    if (!task) return [effect('added', contract)]
    if (isFinished(task)) return []
    const isRevised = changedTerms(task, contract).length > 0
    if (!task.attempt) {
      return isRevised || differing(task, contract, [...SHAPE, 'member', 'role', 'phase']).length > 0
        ? [effect('changed', contract)]
        : []
    }
    const member = task.attempt.member
    if (!keepsMember(task, contract, plan.members)) return [effect('reassigned', contract, { member })]
    const [was, is] = [run, plan].map(({ members }) => members.find(({ name }) => name === member))
    return [
      ...(isRevised ? [effect(pendingHandIn(task) ? 'returned' : 'told', contract, { member })] : []),
      ...(was && is && differing(was, is, MEMBER_TERMS).length > 0 ? [effect('rerouted', contract, { member })] : []),
    ]
  })
  effects.push(...run.tasks.filter((task) => !kept.has(task.id)).map((task) => effect('removed', task)))
  if (run.phase !== 'active') return effects

  const approved = new Set(commandsOf(run))
  const commands = commandsOf(plan).filter((command) => !approved.has(command))
  const preparesOtherwise = differing<Pick<Plan, 'prepare'>, 'prepare'>(run, plan, ['prepare']).length > 0
  if (preparesOtherwise) effects.push(effect('prepare'))
  if (run.tasks.every(isFinished) && effects.length > 0) effects.push(effect('reopened'))
  if (commands.length > 0) effects.push(effect('commands', undefined, { commands: commands.join('; ') }))
  return effects
}
