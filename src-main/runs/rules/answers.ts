// What a person can decide: the answer to a gate, a pause, or the end of the run.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { RunFact } from '#shared/run/events.ts'
import { type Answer, answersTo, type Gate, openGates, taskOfGate } from '#shared/run/gate.ts'
import { acceptedHandIn, isFinished, required, taskById } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import type { Decision, Moment } from './decision.ts'
import { repairAfterReview, repairFinalChecks } from './repairs.ts'

export interface Reply {
  gate: string
  answer: Answer | 'yes' | 'no'
  note?: string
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
  if (gate.closed && gate.closed.answer !== answer)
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

function consequences(run: Run, gate: Gate, answer: Answer, { note, startAt }: Reply, moment: Moment): RunFact[] {
  const { subject } = gate
  const task = taskOfGate(gate)
  switch (answer) {
    case 'approve':
      return [{ type: 'run.approved', commit: startAt ?? run.base.commit }]
    case 'deliver':
      return [{ type: 'run.delivering', delivering: true }]
    case 'discard':
      return endRun(run, gate)
    case 'rerun':
      return []
    case 'waive':
      return [{ type: 'run.waived', commit: run.head }]
    case 'retry':
      if (task === undefined) return []
      return [
        { type: 'attempt.cued', task, cue: { kind: 'retry', note } },
        { type: 'task.moved', task, state: 'pending' },
      ]
    case 'skip':
      return skip(run, required(task, 'a task to skip'))
    case 'accept':
      return [{ type: 'task.moved', task: required(task, 'a review'), state: 'completed' }]
    case 'repair': {
      if (subject.kind === 'final-check')
        return [repairFinalChecks(run, [subject.check, ...subject.alsoFailed], moment, note)]
      const review = taskById(run, required(task, 'a review'))
      return repairAfterReview(run, review, required(acceptedHandIn(review), 'a verdict').submission, moment, note)
    }
  }
}

/** Its dependents go on without it, apart from reviews that are left with nothing to review. */
function skip(run: Run, id: string): RunFact[] {
  const isGone = (other: string): boolean => other === id || taskById(run, other).state === 'cancelled'
  return run.tasks
    .filter(
      (task) => task.id === id || (task.state === 'pending' && task.reviews.length > 0 && task.reviews.every(isGone)),
    )
    .map((task) => ({ type: 'task.moved', task: task.id, state: 'cancelled' }))
}

function endRun(run: Run, answered?: Gate): RunFact[] {
  const others = openGates(run).filter((gate) => gate !== answered)
  const unfinished = run.tasks.filter((task) => !isFinished(task))
  return [
    ...others.map((gate): RunFact => ({ type: 'gate.closed', gate: gate.id })),
    ...unfinished.map((task): RunFact => ({ type: 'task.moved', task: task.id, state: 'cancelled' })),
    { type: 'run.ended', phase: 'discarded' },
  ]
}

function requirePhase(run: Run, ...phases: Run['phase'][]): void {
  if (phases.includes(run.phase)) return
  throw new Refusal(
    'input',
    message('problem.wrongState', {
      run: run.id,
      state: message(`runState.${run.phase === 'active' ? 'running' : run.phase}`),
    }),
  )
}

export const discardRun: Decision = (run) => {
  if (run.phase === 'discarded') return []
  requirePhase(run, 'staged', 'active')
  return endRun(run)
}

export function pauseRun(paused: boolean): Decision {
  return (run) => {
    if (run.paused === paused) return []
    requirePhase(run, 'active')
    return [{ type: 'run.paused', paused }]
  }
}
