// A gate is anything that waits for a person, with the answers it accepts.
import { type Message, message } from '../i18n/message.ts'
import { cut } from '../text.ts'
import type { Budget } from './budget.ts'
import type { PlanChanges } from './proposal.ts'
import type { Check, Run } from './run.ts'

export const ANSWERS = [
  'approve',
  'deliver',
  'retry',
  'repair',
  'rerun',
  'accept',
  'revise',
  'reply',
  'delegate',
  'allow',
  'allow-for-run',
  'deny',
  'grant',
  'extend',
  'wait',
  'reassign',
  'hand-in',
  'give-back',
  'waive',
  'skip',
  'discard',
] as const
export type Answer = (typeof ANSWERS)[number]

/** Why the run could not be delivered. */
export type DeliveryObstacle =
  | { kind: 'conflict' | 'uncommitted'; paths: string[] }
  | { kind: 'branch-gone' | 'rebasing' | 'rewritten' | 'hook-changed' }
  | { kind: 'branch-taken'; name: string }
  | { kind: 'git' | 'commit' | 'push' | 'pull-request'; detail: string }

export type GateSubject =
  /** `modified`: tracked files with uncommitted changes, which the run will not see. `task`: an approval in mid-run. */
  | { kind: 'plan'; modified: string[]; task?: string }
  /** The captain would change the plan of a run that is under way. */
  | { kind: 'proposal'; task: string; changes: PlanChanges }
  | { kind: 'delivery'; obstacle?: DeliveryObstacle }
  | { kind: 'final-check'; check: Check; alsoFailed: Check[] }
  | { kind: 'prepare'; task: string; check: Check }
  /** `stopped`, `taken`: by a person. The member of a taken task may go on, and hand in. `unstaffed`: no member may take it. */
  | { kind: 'acceptance' | 'stopped' | 'taken' | 'unstaffed'; task: string }
  /** `command`: the check that the last hand-in failed, if that was why. */
  | { kind: 'refusals'; task: string; command?: string }
  /** A review or verification has failed too often, or has found again the findings with these ids. */
  | { kind: 'review'; task: string; round: number; reopened: string[] }
  | { kind: 'scope'; task: string; member: string; paths: string[]; reason: string }
  | { kind: 'swing'; task: string; path: string }
  /** The member is still running. */
  | { kind: 'stall'; task: string; attempt: string; why: 'idle' | 'stuck'; minutes: number }
  | ({ kind: 'budget'; task?: string } & Budget)
  | { kind: 'question'; task: string; member: string; question: string; options: string[]; mayDelegate?: boolean }
  /** DSH wants approval for a call. The member keeps running, and waits inside that call. */
  | { kind: 'tool'; task: string; member: string; tool: string; detail: string; reason: string }
  /** The member gave up, or stopped twice without handing in. `words` are its own. */
  | { kind: 'blocked' | 'failed' | 'silence'; task: string; words: string }
  | { kind: 'error'; task?: string; source: 'model' | 'engine'; detail: string }

export interface Gate {
  id: string
  subject: GateSubject
  openedAt: number
  /** On a tool gate, the request that its answer was spent on. */
  usedBy?: string
  /** No `answer`: the gate was overtaken by events. */
  closed?: { at: number; answer?: Answer; note?: string }
}

export function openGates(run: Pick<Run, 'gates'>): Gate[] {
  return run.gates.filter((gate) => !gate.closed)
}

export function gateOfKind(run: Pick<Run, 'gates'>, kind: GateSubject['kind'], task?: string): Gate | undefined {
  return run.gates.findLast((gate) => !gate.closed && gate.subject.kind === kind && taskOfGate(gate) === task)
}

export function taskOfGate({ subject }: Gate): string | undefined {
  return 'task' in subject ? subject.task : undefined
}

/** The first answer is what "approve" means, and the last what "reject" means. */
export function answersTo(gate: Gate): [Answer, ...Answer[]] {
  const giveUp = taskOfGate(gate) === undefined ? 'discard' : 'skip'
  switch (gate.subject.kind) {
    case 'plan':
      return ['approve', 'revise', 'discard']
    case 'proposal':
      return ['approve', 'revise', 'deny']
    case 'delivery':
      return ['deliver', 'discard']
    case 'final-check':
      return ['repair', 'rerun', 'waive', 'discard']
    case 'review':
      return ['repair', 'accept', 'reassign', 'discard']
    case 'refusals':
      return gate.subject.command === undefined ? ['retry', 'skip'] : ['retry', 'rerun', 'waive', 'skip']
    case 'scope':
      return ['grant', 'deny']
    case 'taken':
      return ['hand-in', 'skip', 'give-back']
    case 'stall':
      return ['wait', 'retry', 'skip']
    case 'budget':
      return ['extend', giveUp]
    case 'acceptance':
      return ['accept', 'skip', 'revise']
    case 'question':
      return gate.subject.mayDelegate ? ['reply', 'delegate', 'skip'] : ['reply', 'skip']
    case 'tool':
      return ['allow', 'allow-for-run', 'deny']
    default:
      return ['retry', giveUp]
  }
}

export function describeFailure(check: Check): Message {
  const { command, exitCode } = check
  if (check.timedOut) return message('check.timedOut', { command })
  return exitCode === null ? message('check.killed', { command }) : message('check.failed', { command, exitCode })
}

const QUOTED_LENGTH = 400

export function describeObstacle({ base, branch }: Pick<Run, 'base' | 'branch'>, obstacle: DeliveryObstacle): Message {
  // A tool's last words are the ones that name the cause.
  const detail = 'detail' in obstacle ? oneLine(obstacle.detail.slice(-QUOTED_LENGTH)) : ''
  return message(`gate.obstacle.${obstacle.kind}`, {
    ...obstacle,
    detail,
    base: base.branch,
    branch,
    start: base.commit.slice(0, 10),
  })
}

export function gateReason(run: Pick<Run, 'base' | 'branch'>, { subject }: Gate): Message {
  switch (subject.kind) {
    case 'plan':
      if (subject.task !== undefined) return message('gate.approval')
      return subject.modified.length > 0
        ? message('gate.planModified', { paths: subject.modified })
        : message('gate.plan')
    case 'delivery':
      return subject.obstacle
        ? describeObstacle(run, subject.obstacle)
        : message('gate.delivery', { base: run.base.branch, branch: run.branch })
    case 'final-check': {
      const others = subject.alsoFailed.map((check) => `“${check.command}”`)
      const failure = describeFailure(subject.check)
      return message(others.length > 0 ? 'gate.final-checks' : 'gate.final-check', { failure, others })
    }
    case 'prepare':
      return message('gate.prepare', { failure: describeFailure(subject.check) })
    case 'review':
      return subject.reopened.length > 0
        ? message('gate.reopened', { ids: subject.reopened })
        : message('gate.review', { round: subject.round })
    case 'scope':
      return message('gate.scope', { ...subject, reason: oneLine(subject.reason) })
    case 'swing':
      return message('gate.swing', subject)
    case 'stall':
      return message(`gate.stall.${subject.why}`, subject)
    case 'budget': {
      const amount = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 2 })
      const whose = message(subject.task === undefined ? 'gate.budget.run' : 'gate.budget.task')
      return message(`gate.budget.${subject.measure}`, {
        whose,
        spent: amount(subject.spent),
        limit: amount(subject.limit),
      })
    }
    case 'proposal':
    case 'refusals':
    case 'taken':
    case 'acceptance':
    case 'stopped':
    case 'unstaffed':
      return message(`gate.${subject.kind}`)
    case 'question':
      return message('gate.question', { member: subject.member, question: oneLine(subject.question) })
    case 'tool':
      return message('gate.tool', { ...subject, detail: oneLine(subject.detail), reason: oneLine(subject.reason) })
    case 'blocked':
    case 'failed':
    case 'silence':
      return message(`gate.${subject.kind}`, { words: oneLine(subject.words) || '…' })
    case 'error':
      return message(`gate.error.${subject.source}`, { detail: oneLine(subject.detail) })
  }
}

function oneLine(text: string): string {
  return cut(text.replace(/\s+/g, ' ').trim(), QUOTED_LENGTH)
}
