// Receiving a hand-in, and what follows from its verdict.
import type { RunFact } from '#shared/run/events.ts'
import { isStrike, pendingHandIn } from '#shared/run/lookup.ts'
import type { Objection, Task } from '#shared/run/run.ts'
import { isLanding } from '#shared/run/schedule.ts'
import type { Submission } from '#shared/run/submission.ts'
import { askPerson, type Decision, move, whileRunning } from './decision.ts'
import { followReview } from './repairs.ts'

export const MOST_REFUSALS = 3
const MOST_MALFORMED = 5

/** What is wrong with the submission itself, in words for the member. */
export function submissionFault(
  task: Task,
  { outcome = 'done', verdict, findings = [] }: Submission,
): string | undefined {
  if (task.kind !== 'review' || outcome !== 'done') return undefined
  if (!verdict) return 'A review needs a verdict: pass, needs_revision or reject.'
  if (verdict !== 'pass' && findings.length === 0) return `The verdict ${verdict} needs at least one finding.`
  const isGrave = findings.some(({ severity }) => severity === 'high' || severity === 'blocker')
  return verdict === 'pass' && isGrave ? 'A review with a high or blocker finding cannot pass.' : undefined
}

export function noteMalformed(attempt: string): Decision {
  return whileRunning(attempt, (task, run) => [
    { type: 'hand-in.malformed', task: task.id },
    ...(task.attempt.strikes.malformed + 1 < MOST_MALFORMED ? [] : askPerson(run, { kind: 'refusals', task: task.id })),
  ])
}

export function receiveHandIn(attempt: string, handIn: string, submission: Submission): Decision {
  return whileRunning(attempt, (task, run) => {
    if (pendingHandIn(task) || task.attempt.handIns.some(({ id }) => id === handIn)) return []
    const received: RunFact = { type: 'hand-in.received', task: task.id, handIn, submission }
    const { outcome = 'done', verdict = 'pass', summary } = submission
    // Outside a review, a verdict against the work says that the task itself fell short.
    const kind = outcome === 'done' && verdict !== 'pass' && task.kind !== 'review' ? 'failed' : outcome
    if (kind === 'done') return [received]
    return [
      received,
      { type: 'hand-in.settled', task: task.id, result: 'referred' },
      ...askPerson(run, { kind, task: task.id, words: summary }),
    ]
  })
}

export function refuseHandIn(attempt: string, objection: Objection): Decision {
  return whileRunning(attempt, (task, run) => {
    if (!pendingHandIn(task)) return []
    const settled: RunFact = { type: 'hand-in.settled', task: task.id, result: 'refused', objection }
    const isLast = isStrike(objection) && task.attempt.strikes.refusals + 1 >= MOST_REFUSALS
    if (isLast) return [settled, ...askPerson(run, { kind: 'refusals', task: task.id })]
    // Its member was freed when it went to a person, and may be at other work by now.
    return isLanding(task) ? [settled, move(task, 'pending')] : [settled]
  })
}

/** `head` is where the run's branch now is. */
export function acceptHandIn(attempt: string, head?: string): Decision {
  return whileRunning(attempt, (task, run, moment) => {
    const handIn = pendingHandIn(task)
    if (!handIn) return []
    const facts: RunFact[] = [{ type: 'hand-in.settled', task: task.id, result: 'accepted' }]
    if (head !== undefined && head !== run.head) facts.push({ type: 'run.head-moved', commit: head })
    if (task.kind === 'review' && handIn.submission.verdict !== 'pass') {
      return [...facts, ...followReview(run, task, handIn.submission, moment)]
    }
    return [...facts, move(task, 'completed')]
  })
}
