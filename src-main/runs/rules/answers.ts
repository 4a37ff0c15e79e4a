// What follows from the answer to a gate.
import { message } from '#shared/i18n/message.ts'
import type { Contract } from '#shared/plan/plan.ts'
import { pathMatcher } from '#shared/plan/scope.ts'
import { Refusal } from '#shared/problem.ts'
import { captainsWork } from '#shared/run/captain.ts'
import type { DeliveryWishes } from '#shared/run/delivery.ts'
import type { RunFact } from '#shared/run/events.ts'
import { type Answer, answersTo, type Gate, taskOfGate } from '#shared/run/gate.ts'
import { acceptedHandIn, pendingHandIn, required } from '#shared/run/lookup.ts'
import { gapsAt } from '#shared/run/phases.ts'
import type { Cue, Run, Task } from '#shared/run/run.ts'
import { captainsTask, withRequest } from './captain.ts'
import { endRun, endTasks, interrupt } from './controls.ts'
import { type Decision, type Moment, move } from './decision.ts'
import { sendDesignBack } from './extensions.ts'
import { amend, post } from './posts.ts'
import { adoptProposal } from './proposals.ts'
import { DECIDE_YOURSELF } from './questions.ts'
import { repairFinalChecks } from './repairs.ts'
import { nextRound } from './rounds.ts'

export interface Reply {
  gate: string
  answer: Answer | 'yes' | 'no'
  note?: string
  member?: string
  wishes?: DeliveryWishes
  /** For an approval: the tip of the user's branch now. */
  startAt?: string
}

/** Throws unless the gate takes this answer now, or has been given the same one. */
export function interpret(run: Run | undefined, reply: Reply): { gate: Gate; answer: Answer } {
  const gate = run?.gates.find(({ id }) => id === reply.gate)
  if (!gate) throw new Refusal('input', message('problem.noGate', { gate: reply.gate }))
  const answers = answersTo(gate)
  const answer =
    reply.answer === 'yes' ? answers[0] : answers.findLast((one) => reply.answer === 'no' || one === reply.answer)
  if (!answer) throw new Refusal('input', message('problem.wrongAnswer', { answer: reply.answer, answers }))
  // Words that come too late must not look as if they had been taken.
  if (gate.closed && (gate.closed.answer !== answer || (reply.note && reply.note !== gate.closed.note)))
    throw new Refusal('input', message('problem.gateClosed', { gate: gate.id }))
  return { gate, answer }
}

export function answerGate(reply: Reply): Decision {
  return (run, moment) => {
    const { gate, answer } = interpret(run, reply)
    if (gate.closed) return []
    const note = reply.note || undefined
    return [
      { type: 'gate.closed', gate: gate.id, answer, note },
      ...consequences(run, gate, answer, { ...reply, note }, moment),
    ]
  }
}

function consequences(
  run: Run,
  gate: Gate,
  answer: Answer,
  { note, startAt, member, wishes }: Reply,
  moment: Moment,
): RunFact[] {
  const { subject } = gate
  const task = run.tasks.find(({ id }) => id === taskOfGate(gate))
  const gated = (): Task => required(task, `the task of ${gate.id}`)
  switch (answer) {
    case 'approve':
      if (subject.kind === 'proposal') return adoptProposal(run, subject, moment)
      return task ? passApproval(run, task) : [{ type: 'run.approved', commit: startAt ?? run.base.commit }]
    case 'deliver':
      return [{ type: 'run.delivering', delivering: true, wishes }]
    case 'discard':
      return endRun(run, gate)
    case 'rerun':
    case 'waive':
      if (subject.kind === 'refusals')
        return handInAgain(gated(), gate, answer === 'waive' ? subject.command : undefined)
      return answer === 'waive' ? [{ type: 'run.waived', commit: run.head }] : []
    case 'allow':
    case 'allow-for-run':
    case 'wait':
      return []
    case 'deny':
      if (subject.kind === 'proposal') return endTasks(run, gated(), 'skip', gate)
      return subject.kind === 'scope'
        ? goOn(gated(), { kind: 'answer', note: ['No: keep to your scope.', note].filter(Boolean).join(' ') })
        : []
    case 'grant': {
      const widened = amend(run, gated(), widerScope(gated(), subject.kind === 'scope' ? subject.paths : []))
      return [...widened, ...goOn(gated(), { kind: 'answer', note: ['Granted.', note].filter(Boolean).join(' ') })]
    }
    case 'give-back':
      return gated().state === 'running'
        ? note
          ? post(run, gated(), 'message', note)
          : []
        : goOn(gated(), { kind: 'retry', note })
    case 'hand-in':
      return handInAsPerson(gated(), gate, note ?? moment.say(message('derived.byPerson')))
    case 'extend':
    case 'retry':
      return task ? goOn(task, { kind: 'retry', note }) : []
    case 'reply':
      return goOn(gated(), { kind: 'answer', note })
    case 'delegate':
      return goOn(gated(), { kind: 'answer', note: DECIDE_YOURSELF })
    case 'revise':
      if (subject.kind !== 'acceptance' && !note) throw new Refusal('input', message('problem.needsWords'))
      if (subject.kind === 'plan') return sendPlanBack(run, task, note ?? '', moment)
      return [
        ...(subject.kind === 'proposal'
          ? [{ type: 'task.amended', task: subject.task, terms: withRequest(gated(), note ?? '') } as const]
          : []),
        { type: 'hand-in.settled', task: gated().id, result: 'refused', objection: { kind: 'person', note } },
        ...goOn(gated(), { kind: 'verdict' }),
      ]
    case 'skip':
      return endTasks(run, gated(), 'skip', gate)
    case 'accept':
      if (subject.kind === 'review') return [move(gated(), 'completed')]
      return [{ type: 'hand-in.approved', task: gated().id }, ...goOn(gated(), { kind: 'verdict' })]
    case 'reassign':
    case 'repair': {
      if (subject.kind === 'final-check')
        return [repairFinalChecks(run, [subject.check, ...subject.alsoFailed], moment, note)]
      const reassign = answer === 'reassign' ? (member ?? true) : undefined
      return nextRound(run, gated(), required(acceptedHandIn(gated()), 'a verdict'), moment, { note, reassign })
    }
  }
}

function passApproval(run: Run, approval: Task): RunFact[] {
  const gaps = gapsAt(run, approval.id)
  if (gaps.length > 0) throw new Refusal('input', gaps)
  return [move(approval, 'completed')]
}

function sendPlanBack(run: Run, approval: Task | undefined, words: string, moment: Moment): RunFact[] {
  const revision = approval && sendDesignBack(run, approval, words, moment)
  if (!revision && captainsWork(run)) throw new Refusal('input', message('problem.captainAtWork'))
  return [
    ...(revision ?? [{ type: 'task.added', task: captainsTask(run, moment, words) }]),
    ...(approval ? [move(approval, 'pending')] : []),
  ]
}

function goOn(task: Task, cue: Cue): RunFact[] {
  const stopped = task.state === 'running' ? [interrupt(task)] : []
  const cued: RunFact[] = task.attempt ? [{ type: 'attempt.cued', task: task.id, cue }] : []
  return [...stopped, ...cued, move(task, 'pending')]
}

function handInAsPerson(task: Task, gate: Gate, summary: string): RunFact[] {
  if (pendingHandIn(task)) throw new Refusal('input', message('problem.memberHandedIn'))
  const submission = { summary, verdict: task.kind === 'review' ? ('pass' as const) : undefined }
  return [
    { type: 'hand-in.received', task: task.id, handIn: gate.id, submission, byPerson: true },
    ...goOn(task, { kind: 'verdict' }),
  ]
}

/** What is in the lane is judged once more, without the member. */
function handInAgain(task: Task, gate: Gate, waive?: string): RunFact[] {
  const { submission, artifact, waived = [] } = required(task.attempt?.handIns.at(-1), 'a hand-in')
  const again = { submission, artifact, byPerson: true, waived: waive === undefined ? waived : [...waived, waive] }
  return [{ type: 'hand-in.received', task: task.id, handIn: gate.id, ...again }, ...goOn(task, { kind: 'verdict' })]
}

/** An exclusion that covers a granted path would undo the grant, so it goes. The gate says so beforehand. */
function widerScope({ inScope, outOfScope }: Task, paths: string[]): Partial<Contract> {
  return {
    inScope: inScope.length > 0 ? [...new Set([...inScope, ...paths])] : [],
    outOfScope: outOfScope.filter(
      (excluded) => !paths.some((path) => path === excluded || pathMatcher([excluded])(path)),
    ),
  }
}
