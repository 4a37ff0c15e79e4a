// A planned task of kind `plan` extends the graph. What it adds waits behind an approval, and before all that followed it.
import { message } from '#shared/i18n/message.ts'
import { approvalAfter, plannersBefore } from '#shared/plan/approval.ts'
import type { PlanRules } from '#shared/plan/check.ts'
import type { PlanFault } from '#shared/plan/fault.ts'
import type { Contract } from '#shared/plan/plan.ts'
import { constraintsOf, isSameName, uncovered } from '#shared/run/artifacts.ts'
import type { RunFact } from '#shared/run/events.ts'
import { acceptedHandIn, isFinished, required } from '#shared/run/lookup.ts'
import { gapsAt, phasesOf } from '#shared/run/phases.ts'
import { checkChanges, idOf, type PlanChanges } from '#shared/run/proposal.ts'
import type { RevisionVerdict } from '#shared/run/revision.ts'
import { judgesWork } from '#shared/run/rounds.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { askPerson, type Moment, move } from './decision.ts'
import { orderRepair } from './repairs.ts'

/** The ids of the tasks that the planner and its repairs have added, and that are still there. */
export function addedBy(run: Run, planner: Task): string[] {
  const own = run.tasks.filter(({ id, derived }) => id === planner.id || derived?.from === planner.id)
  const added = new Set(own.flatMap((task) => acceptedHandIn(task)?.added ?? []))
  return run.tasks.map(({ id }) => id).filter((id) => added.has(id))
}

/** `task` is the planner, or a repair of it. */
export function checkExtension(
  run: Run,
  { planner, task }: Record<'planner' | 'task', Task>,
  { tasks, remove, members, ...others }: PlanChanges,
  rules: PlanRules,
): RevisionVerdict & { added: string[] } {
  const approval = required(approvalAfter(run.tasks, planner.id), `an approval after ${planner.id}`)
  const earlier = addedBy(run, planner)
  const named = tasks.map((change) => idOf(change))
  const added = [...new Set([...earlier, ...named])].filter((id) => !remove.includes(id))
  const foreign = [
    ...[...named, ...remove].filter((name) =>
      run.tasks.some(({ id, attempt }) => id === name && (attempt || !earlier.includes(id))),
    ),
    ...(members.length > 0 ? ['members'] : []),
    ...Object.keys(others).filter((key) => key !== 'goal'),
  ]
  const read = checkChanges(run, { tasks, remove, members: [] }, rules)
  if (foreign.length > 0)
    return {
      ...read,
      added,
      faults: foreign.map((name) => ({ path: [], message: message('plan.notYours', { name }) })),
    }
  // A review may be left with nothing to review, until it is wired to the new tasks.
  const isOthers = ({ path: [, index] }: PlanFault): boolean =>
    run.tasks.some(({ id }) => id === read.plan.tasks[Number(index)]?.id && !added.includes(id))
  const faults = read.faults.filter((fault) => !isOthers(fault))
  if (faults.length > 0) return { ...read, added, faults }

  const own = read.plan.tasks.filter(({ id }) => added.includes(id))
  const wired = wire(run, read.plan.tasks, { approval, own, judged: [planner.id, ...earlier] })
  const verdict = checkChanges(run, { tasks: wired.map((one) => ({ ...one })), remove, members: [] }, rules)
  const gaps = uncovered(constraintsOf(run, task.id), verdict.plan.tasks).map((gap) => ({ path: [], message: gap }))
  return { ...verdict, added, faults: [...verdict.faults, ...faultsOf(run, own), ...gaps] }
}

/** Whoever was to review the planner's work behind the approval reviews what it has added instead. */
function wire(
  run: Run,
  tasks: readonly Contract[],
  { approval, own, judged }: { approval: Task; own: Contract[]; judged: string[] },
): Contract[] {
  const phases = phasesOf(run).map(({ name }) => name)
  const phase = approval.phase && (phases[phases.indexOf(approval.phase) + 1] ?? approval.phase)
  const ids = own.map(({ id }) => id)
  const work = own.filter((task) => !judgesWork(task)).map(({ id }) => id)
  const planned = new Set(plannersBefore(run.tasks, approval.id).flatMap((planner) => addedBy(run, planner)))
  const followers = run.tasks.filter(
    (task) => task.dependsOn.includes(approval.id) && !planned.has(task.id) && !task.attempt && !isFinished(task),
  )
  return tasks.flatMap((task) => {
    if (run.tasks.some((one) => one.id === task.id && (one.attempt || isFinished(one)))) return []
    if (ids.includes(task.id))
      return { ...task, phase: task.phase ?? phase, dependsOn: [approval.id, ...task.dependsOn] }
    const before = followers.find(({ id }) => id === task.id)
    if (!before) return []
    const isJudge = before.reviews.some((id) => judged.includes(id))
    const reviews = isJudge ? [...task.reviews.filter((id) => !judged.includes(id)), ...work] : task.reviews
    return { ...task, reviews, dependsOn: [...task.dependsOn.filter((id) => id !== judged[0]), ...ids] }
  })
}

function faultsOf({ charter, tasks }: Run, own: readonly Contract[]): PlanFault[] {
  const counts = { tasks: own.length, acceptance: own.flatMap((task) => task.acceptance).length }
  const overQuota = (['tasks', 'acceptance'] as const).flatMap((measure) => {
    const most = charter?.quota?.[measure] ?? Infinity
    return counts[measure] > most ? message(`plan.quota.${measure}`, { count: counts[measure], most }) : []
  })
  const nested = own.filter(({ kind }) => kind === 'plan' || kind === 'approval')
  const others = tasks.filter(({ id, derived }) => !derived && !own.some((task) => task.id === id))
  const taken = own
    .flatMap(({ artifacts = [] }) => artifacts)
    .filter((name) => others.some(({ artifacts }) => artifacts?.some((owned) => isSameName(owned, name))))
  return [
    ...taken.map((name) => message('plan.notYours', { name })),
    ...(own.every(judgesWork) ? [message('plan.addsNothing')] : []),
    ...overQuota,
    ...nested.map(({ kind }) => message('plan.notYours', { name: `kind: ${kind}` })),
  ].map((fault) => ({ path: [], message: fault }))
}

/** What a planner adds after its approval has passed, or was skipped, has been seen by nobody. */
export function askAgain(run: Run, planner: Task): RunFact[] {
  const approval = approvalAfter(run.tasks, planner.id)
  return approval && isFinished(approval) ? [move(approval, 'pending')] : []
}

export function reachApproval(run: Run, task: string, { settings }: Moment): RunFact[] {
  const isWaived =
    !settings.keepPlanGate && plannersBefore(run.tasks, task).length > 0 && gapsAt(run, task).length === 0
  return isWaived ? [move({ id: task }, 'completed')] : askPerson(run, { kind: 'plan', modified: [], task })
}

/** The person's words go back to whoever planned what waits there. Undefined if nobody did. */
export function sendDesignBack(run: Run, approval: Task, words: string, moment: Moment): RunFact[] | undefined {
  const source = plannersBefore(run.tasks, approval.id).findLast(({ state }) => state === 'completed')
  if (!source) return undefined
  const { id, facts } = orderRepair(
    run,
    { source, faults: [words], objective: moment.say(message('derived.sentBack')) },
    moment,
  )
  return [...facts, { type: 'task.rewired', task: approval.id, dependsOn: [...new Set([...approval.dependsOn, id])] }]
}
