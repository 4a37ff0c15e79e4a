// A plan that a model hands in: refused with every fault, or taken as far as it may go without a person.
import { message } from '#shared/i18n/message.ts'
import type { PlanRules } from '#shared/plan/check.ts'
import { type PlanFault, pathText } from '#shared/plan/fault.ts'
import type { Item } from '#shared/plan/fields.ts'
import type { Plan } from '#shared/plan/plan.ts'
import { asksForChanges } from '#shared/plan/staffing.ts'
import type { Problem } from '#shared/problem.ts'
import { isCaptains, plannerOf } from '#shared/run/captain.ts'
import type { RunFact } from '#shared/run/events.ts'
import { fold } from '#shared/run/fold.ts'
import type { GateSubject } from '#shared/run/gate.ts'
import { isFinished, pendingHandIn, required, taskById } from '#shared/run/lookup.ts'
import { checkChanges, idOf, type PlanChanges } from '#shared/run/proposal.ts'
import { planOf, type RevisionVerdict } from '#shared/run/revision.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { sizeLimits } from '#shared/settings.ts'
import { artifactProblems } from './artifacts.ts'
import { backToPlanGate } from './captain.ts'
import { endTasks } from './controls.ts'
import { askPerson, type Decision, type Moment, move, whileRunning, withdrawGates } from './decision.ts'
import { askAgain, checkExtension } from './extensions.ts'
import { refuse } from './hand-ins.ts'
import { withoutTampering } from './lasting-members.ts'
import { hasMail } from './posts.ts'
import { adopt, requireSound } from './revising.ts'

interface Proposal {
  handIn: string
  changes: PlanChanges
  summary?: string
  catalogue?: PlanRules['catalogue']
  /** The user's uncommitted changes, for the plan gate. */
  modified: string[]
}

export function receiveProposal(
  attempt: string,
  { handIn, changes, summary, catalogue, modified }: Proposal,
): Decision {
  return whileRunning(attempt, (task, run, moment) => {
    if (pendingHandIn(task) || task.attempt.handIns.some(({ id }) => id === handIn)) return []
    const rules = { catalogue, limits: sizeLimits(moment.settings) }
    const planner = required(plannerOf(run, task), 'a planning task')
    const verdict: RevisionVerdict & { added?: string[] } = isCaptains(task)
      ? checkCaptains(run, changes, rules, moment)
      : checkExtension(run, { planner, task }, changes, rules)
    const submission = { summary: summary ?? moment.say(message('derived.proposed')) }
    const received: RunFact = { type: 'hand-in.received', task: task.id, handIn, submission, added: verdict.added }

    const faults = [...verdict.faults, ...(run.charter?.artifactsOnly ? changesToCode(run, verdict.plan) : [])]
    const problems = [...artifactProblems(run, task), ...faults.map((fault) => placed(fault, verdict.plan))]
    if (hasMail(run, task)) return [received, ...refuse(run, task, { kind: 'mail' }, moment)]
    if (problems.length > 0) return [received, ...refuse(run, task, { kind: 'rules', problems }, moment)]
    if (isCaptains(task) && run.phase === 'active') {
      const referred: RunFact = { type: 'hand-in.settled', task: task.id, result: 'referred' }
      return [received, referred, ...askPerson(run, { kind: 'proposal', task: task.id, changes })]
    }
    const before = planOf(run)
    return [
      received,
      ...withdrawGates(run, task.id),
      ...complete(task),
      ...adopt(run, verdict, before.tasks.length > 0 ? before : undefined),
      ...(isCaptains(task) ? backToPlanGate(run, task, modified) : askAgain(run, planner)),
    ]
  })
}

/** A person has approved it. The plan may have moved on since it was made, so it is checked again. */
export function adoptProposal(
  run: Run,
  { task, changes }: GateSubject & { kind: 'proposal' },
  moment: Moment,
): RunFact[] {
  const verdict = requireSound(checkChanges(run, changes, { limits: sizeLimits(moment.settings) }))
  const facts = [...complete(taskById(run, task)), ...adopt(run, verdict)]
  for (const { kind, task: id = '' } of verdict.effects) {
    if (kind !== 'skipped') continue
    const now = fold(
      run,
      facts.map((fact) => ({ ...fact, at: moment.now })),
    )
    if (!isFinished(taskById(now, id))) facts.push(...endTasks(now, taskById(now, id), 'skip'))
  }
  return facts
}

function complete(task: Task): RunFact[] {
  return [{ type: 'hand-in.settled', task: task.id, result: 'accepted' }, move(task, 'completed')]
}

/** A first plan that has nothing in common with the template's draft replaces it. Anything else changes what is there. */
function checkCaptains(run: Run, changes: PlanChanges, rules: PlanRules, { settings }: Moment): RevisionVerdict {
  const now = planOf(run)
  if (run.phase === 'active') return withoutTampering(run, now, checkChanges(run, changes, rules))
  const draft = now.tasks.length > 0 ? undefined : run.charter?.draft
  const isNew = (change: Item): boolean => !draft?.tasks.some(({ id }) => id === idOf(change))
  const isWhole = changes.members.length > 0 && changes.tasks.length > 0 && changes.tasks.every(isNew)
  const onto = draft && !isWhole ? draft : now
  const members = changes.members.map((member) =>
    onto.members.some(({ name }) => name === idOf(member, 'name'))
      ? member
      : { keepContext: settings.keepContext, ...member },
  )
  return withoutTampering(run, onto, checkChanges(run, { ...changes, members }, rules, onto))
}

function changesToCode(run: Run, { tasks }: Plan): PlanFault[] {
  const known = new Set(run.tasks.filter((task) => task.attempt).map(({ id }) => id))
  return tasks
    .filter((task) => asksForChanges(task) && !known.has(task.id))
    .map(({ id }) => ({ path: [], message: message('plan.artifactsOnly', { id }) }))
}

/** By id, since the model may have sent only a part of the plan. */
function placed({ path, message: what }: PlanFault, { tasks, members }: Plan): Problem {
  const [list, index, ...rest] = path
  const name = typeof index === 'number' && (list === 'tasks' ? tasks[index]?.id : members[index]?.name)
  const text = name && list !== 'prepare' ? pathText([`${list}[${name}]`, ...rest]) : pathText(path)
  return text ? { message: what, place: { path: text } } : { message: what }
}
