// Receiving a hand-in, and what follows from its verdict.
import { isCaptains, plannedTasks } from '#shared/run/captain.ts'
import type { RunFact } from '#shared/run/events.ts'
import { isStrike, pendingHandIn, taskById } from '#shared/run/lookup.ts'
import { identify, judgesWork } from '#shared/run/rounds.ts'
import type { Check, HandIn, Objection, Run, Task } from '#shared/run/run.ts'
import { isLanding } from '#shared/run/schedule.ts'
import type { Finding, Submission } from '#shared/run/submission.ts'
import { artifactProblems } from './artifacts.ts'
import { backToPlanGate } from './captain.ts'
import {
  askPerson,
  type Decision,
  type Moment,
  move,
  type TaskAtWork,
  whileRunning,
  withdrawGates,
} from './decision.ts'
import { describeCheck } from './replies.ts'
import { earlierFindings, followFailedRound, sourcesOf } from './rounds.ts'

const MOST_MALFORMED = 5
const FINDING_OUTPUT_LENGTH = 600

export function findsFault({ verdict = 'pass' }: Submission): boolean {
  return verdict !== 'pass'
}

/** What is wrong with the submission itself, in words for the member. */
export function submissionFault(run: Run, task: Task, submission: Submission): string | undefined {
  const { outcome = 'done', verdict, findings = [] } = submission
  if (outcome !== 'done') return undefined
  if (task.kind === 'plan' && (!isCaptains(task) || plannedTasks(run).length === 0))
    return 'This task is handed in with plan_propose.'
  if (task.kind === 'review' && !verdict) return 'A review needs a verdict: pass, needs_revision or reject.'
  if (findsFault(submission))
    return judgesWork(task) && findings.length === 0 ? `The verdict ${verdict} needs at least one finding.` : undefined
  const isGrave = findings.some(({ severity }) => severity === 'high' || severity === 'blocker')
  return isGrave && (judgesWork(task) || task.kind === 'requirements')
    ? 'With a high or blocker finding, the verdict cannot be pass.'
    : undefined
}

export function noteMalformed(attempt: string): Decision {
  return whileRunning(attempt, (task, run) => [
    { type: 'hand-in.malformed', task: task.id },
    ...(task.attempt.strikes.malformed + 1 < MOST_MALFORMED ? [] : askPerson(run, { kind: 'refusals', task: task.id })),
  ])
}

export function receiveHandIn(
  attempt: string,
  handIn: string,
  said: Submission,
  artifact?: HandIn['artifact'],
): Decision {
  return whileRunning(attempt, (task, run, moment) => {
    if (pendingHandIn(task) || task.attempt.handIns.some(({ id }) => id === handIn)) return []
    const findings = said.findings && identify(said.findings, earlierFindings(run, task))
    const submission = { ...said, findings }
    const received: RunFact = { type: 'hand-in.received', task: task.id, handIn, submission, artifact }
    const { outcome = 'done', summary } = submission
    // With no work of others to send it back to, a verdict against says that the task itself fell short.
    const isOwnFault = findsFault(submission) && !(judgesWork(task) && sourcesOf(run, task).length > 0)
    const kind = outcome === 'done' && isOwnFault ? 'failed' : outcome
    if (kind === 'done') {
      const problems = artifactProblems(run, task)
      return problems.length > 0 ? [received, ...refuse(run, task, { kind: 'rules', problems }, moment)] : [received]
    }
    return [
      received,
      { type: 'hand-in.settled', task: task.id, result: 'referred' },
      ...askPerson(run, { kind, task: task.id, words: summary }),
    ]
  })
}

export function refuseHandIn(attempt: string, objection: Objection): Decision {
  return whileRunning(attempt, (task, run, moment) => (pendingHandIn(task) ? refuse(run, task, objection, moment) : []))
}

/** For the hand-in that is pending, or that the same decision receives. */
export function refuse(run: Run, task: TaskAtWork, objection: Objection, { settings }: Moment): RunFact[] {
  const { byPerson, checks = [] } = pendingHandIn(task) ?? {}
  const settled: RunFact = { type: 'hand-in.settled', task: task.id, result: 'refused', objection }
  if (byPerson && task.attempt.wasTaken) return [settled, ...askPerson(run, { kind: 'taken', task: task.id })]
  const isLast = byPerson || (isStrike(objection) && task.attempt.strikes.refusals + 1 >= settings.mostRefusals)
  const failure = checks.find(
    ({ id, purpose }) => objection.kind === 'check' && id === objection.check && purpose === 'verify',
  )
  if (isLast) return [settled, ...askPerson(run, { kind: 'refusals', task: task.id, command: failure?.command })]
  // Its member was freed when it went to a person, and may be at other work by now.
  return isLanding(task) ? [settled, move(task, 'pending')] : [settled]
}

/** When a verification that changed nothing fails its check, the fault is in the work before it, whatever its member said. */
export function failCheck(attempt: string, check: Check, output: string, failsOnBase: boolean): Decision {
  return whileRunning(attempt, (task, run, moment) => {
    const handIn = pendingHandIn(task)
    const blamesOthers = task.kind === 'verification' && check.purpose === 'verify' && handIn?.work?.files.length === 0
    if (!handIn || !blamesOthers || sourcesOf(run, task).length === 0) {
      return refuseHandIn(attempt, { kind: 'check', check: check.id, failsOnBase })(run, moment)
    }
    const finding: Finding = {
      id: `check-${task.verify.indexOf(check.command) + 1}`,
      severity: 'blocker',
      problem: describeCheck(check, output.slice(-FINDING_OUTPUT_LENGTH)),
      requiredFix: `Make \`${check.command}\` pass.`,
    }
    const submission: Submission = {
      ...handIn.submission,
      verdict: 'needs_revision',
      findings: [finding, ...(handIn.submission.findings ?? [])],
    }
    return [
      { type: 'hand-in.overruled', task: task.id, submission },
      ...conclude(run, task, { ...handIn, submission }, moment),
    ]
  })
}

/** `head` is where the run's branch now is. */
export function acceptHandIn(attempt: string, head?: string): Decision {
  return whileRunning(attempt, (task, run, moment) => acceptLanded(task.id, head)(run, moment))
}

/** Not fenced: what is on the branch has landed, whatever has become of its attempt. */
export function acceptLanded(id: string, head?: string): Decision {
  return (run, moment) => {
    const task = taskById(run, id)
    const handIn = pendingHandIn(task)
    const moved: RunFact[] = head !== undefined && head !== run.head ? [{ type: 'run.head-moved', commit: head }] : []
    return handIn ? [...moved, ...conclude(run, task, handIn, moment)] : []
  }
}

function conclude(run: Run, task: Task, handIn: HandIn, moment: Moment): RunFact[] {
  const outcome = findsFault(handIn.submission)
    ? followFailedRound(run, task, handIn, moment)
    : [move(task, 'completed')]
  if (task.derived?.merge) outcome.push({ type: 'run.caught-up', commit: task.derived.merge })
  const isAtGate = outcome.some(({ type }) => type === 'gate.opened')
  return [
    { type: 'hand-in.settled', task: task.id, result: 'accepted' },
    ...(isAtGate ? [] : withdrawGates(run, task.id)),
    ...outcome,
    ...backToPlanGate(run, task),
  ]
}
