// Applies an edit of the plan as one batch, on the revision that it was made on.
import { message } from '#shared/i18n/message.ts'
import type { PlanRules } from '#shared/plan/check.ts'
import { pathText } from '#shared/plan/fault.ts'
import { contractOf, type Plan } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { captainsWork, isCaptains } from '#shared/run/captain.ts'
import type { PlanRevision, RunFact } from '#shared/run/events.ts'
import { gateOfKind, openGates } from '#shared/run/gate.ts'
import { isFinished, taskById } from '#shared/run/lookup.ts'
import { checkRevision, type Effect, planOf, type RevisionVerdict } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { describeRevision } from './briefing.ts'
import { requirePhase, startOver } from './controls.ts'
import { type Decision, openGate, reopen } from './decision.ts'
import { post } from './posts.ts'

export function revisePlan(planRevision: number, value: unknown, rules: PlanRules): Decision {
  return (run) => {
    requirePhase(run, 'staged', 'active')
    if (planRevision !== run.planRevision) throw new Refusal('input', message('problem.planClash'))
    if (run.phase === 'staged' && captainsWork(run)) throw new Refusal('input', message('problem.captainAtWork'))
    const verdict = requireSound(checkRevision(run, value, rules))
    return JSON.stringify(verdict.plan) === JSON.stringify(planOf(run)) ? [] : adopt(run, verdict)
  }
}

export function requireSound(verdict: RevisionVerdict): RevisionVerdict {
  if (verdict.faults.length === 0) return verdict
  throw new Refusal(
    'input',
    verdict.faults.map((fault) => ({ message: fault.message, place: { path: pathText(fault.path) } })),
  )
}

/** `before` is kept, so that a person who has yet to approve sees what changed. */
export function adopt(run: Run, verdict: RevisionVerdict, before?: Plan): RunFact[] {
  const tasksWith = (...kinds: Effect['kind'][]): string[] =>
    verdict.effects.flatMap(({ kind, task }) => (kinds.includes(kind) ? (task ?? []) : []))
  // These gates open again if they still have cause. An approval that was meant for the old plan must not pass the new.
  const askedAnew = openGates(run).flatMap(({ subject }) =>
    subject.kind === 'unstaffed' || subject.kind === 'plan' ? (subject.task ?? []) : [],
  )
  const told = tasksWith('told', 'returned').flatMap((id) => {
    const task = taskById(run, id)
    const revised = verdict.plan.tasks.filter((contract) => contract.id === id)
    return revised.flatMap((contract) => post(run, task, 'revision', describeRevision(task, contract)))
  })
  return [
    ...[...tasksWith('reassigned'), ...askedAnew].flatMap((id) => startOver(run, taskById(run, id))),
    ...(verdict.effects.some(({ kind }) => kind === 'reopened') ? reopen(run) : []),
    { type: 'plan.revised', revision: revisionOf(run, verdict), before },
    ...told,
    ...renewPlanGate(run),
  ]
}

function revisionOf(run: Run, { plan, candidates }: RevisionVerdict): PlanRevision {
  const team = new Set(plan.members.map((member) => member.name))
  const before = new Map(run.tasks.map((task) => [task.id, task]))
  const tasks = plan.tasks.flatMap((contract) => {
    const task = before.get(contract.id)
    const names =
      task && isFinished(task) ? task.candidates.filter((name) => team.has(name)) : (candidates.get(contract.id) ?? [])
    const isSame = task && JSON.stringify([contractOf(task), task.candidates]) === JSON.stringify([contract, names])
    return isSame ? [] : [{ ...contract, candidates: names }]
  })
  return { ...plan, order: [...run.tasks.filter(isCaptains), ...plan.tasks].map(({ id }) => id), tasks }
}

function renewPlanGate(run: Run): RunFact[] {
  const gate = gateOfKind(run, 'plan')
  return gate ? [{ type: 'gate.closed', gate: gate.id }, openGate(run, gate.subject)] : []
}
