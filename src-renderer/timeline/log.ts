// A run's events as plain sentences.
import { message, type MessageKey, type MessageParams } from '#shared/i18n/message.ts'
import { isCaptains, plannedTasks } from '#shared/run/captain.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { describeFailure, gateReason, type GateSubject } from '#shared/run/gate.ts'
import { passed } from '#shared/run/lookup.ts'
import type { Check, Post, Run } from '#shared/run/run.ts'
import type { Status } from '../components/status-icon.tsx'
import { answerLabel } from '../gates/answer-label.ts'
import { deliveryTarget } from '../run/delivery.ts'
import { shortCommit } from '../text/format.ts'

export const ENTRY_KINDS = ['run', 'task', 'handIn', 'check', 'gate', 'message'] as const
export type EntryKind = (typeof ENTRY_KINDS)[number]

type SentenceOf<Key> = Key extends `changes.log.say.${infer Name}` ? Name : never

interface Saying {
  kind: EntryKind
  status: Status
  sentence: SentenceOf<MessageKey>
  params?: MessageParams
}

export interface Entry extends Saying {
  event: RunEvent
  /** How many events replay to the moment of this one. Those of one command count together. */
  count: number
  task?: { id: string; title: string }
  member?: string
}

/** What earlier events have told, by the id of a task or a gate. */
interface Known {
  titles: Map<string, string>
  captains: Set<string>
  gates: Map<string, GateSubject>
}

export function logOf(run: Pick<Run, 'base' | 'branch'>, events: readonly RunEvent[]): Entry[] {
  const titles = new Map<string, string>()
  const captains = new Set<string>()
  const members = new Map<string | undefined, string>()
  const gates = new Map<string, GateSubject>()
  /** The task that each post is for, by the post's id. */
  const posts = new Map<string, string | undefined>()

  const remember = (event: RunEvent): void => {
    const added = event.type === 'run.staged' ? event.run.tasks : event.type === 'task.added' ? [event.task] : []
    for (const task of added) {
      titles.set(task.id, task.title)
      if (isCaptains(task)) captains.add(task.id)
    }
    if (event.type === 'plan.revised') for (const { id, title } of event.revision.tasks) titles.set(id, title)
    if (event.type === 'attempt.started') members.set(event.task, event.member)
    if (event.type === 'gate.opened') gates.set(event.gate, event.subject)
    if (event.type === 'post.added') posts.set(`p${posts.size + 1}`, event.post.to?.task)
  }
  const taskOf = (event: RunEvent): string | undefined => {
    if ('task' in event) return typeof event.task === 'string' ? event.task : event.task.id
    if (event.type === 'post.added') return (event.post.from ?? event.post.to)?.task
    if (event.type === 'post.delivered') return posts.get(event.post)
    const subject = 'gate' in event ? gates.get(event.gate) : undefined
    return subject && 'task' in subject ? subject.task : undefined
  }

  return events.flatMap((event, index): Entry[] => {
    remember(event)
    const saying = describe(event, run, { titles, captains, gates })
    if (!saying) return []
    let count = index + 1
    while (events[count]?.at === event.at) count++
    const id = taskOf(event)
    const task = id === undefined ? undefined : { id, title: titles.get(id) ?? id }
    return [{ ...saying, event, count, task, member: members.get(id) }]
  })
}

function say(kind: EntryKind, status: Status, sentence: Saying['sentence'], params?: MessageParams): Saying {
  return { kind, status, sentence, params }
}

/** Nothing for bookkeeping, or for what another event of the same command says better. */
function describe(
  event: RunEvent,
  run: Pick<Run, 'base' | 'branch'>,
  { titles, captains, gates }: Known,
): Saying | undefined {
  const base = run.base.branch
  switch (event.type) {
    case 'run.staged': {
      const count = plannedTasks(event.run).length
      return say('run', 'idle', count > 0 ? 'staged' : 'stagedGoal', { count })
    }
    case 'run.approved':
      return say('run', 'active', 'approved', { base, commit: shortCommit(event.commit) })
    case 'run.paused':
      return event.paused ? say('run', 'paused', 'paused') : say('run', 'active', 'resumed')
    case 'run.archived':
      return say('run', 'idle', event.archived ? 'archived' : 'unarchived')
    case 'run.caught-up':
      return say('run', 'idle', 'caughtUp', { base, commit: shortCommit(event.commit) })
    case 'run.head-moved':
      return say('run', 'idle', 'headMoved', { commit: shortCommit(event.commit) })
    case 'run.waived':
      return say('check', 'dropped', 'waived', { commit: shortCommit(event.commit) })
    case 'run.ready':
      return event.flags.length > 0
        ? say('run', 'needs', 'readyFlagged', { paths: event.flags.map(({ path }) => path) })
        : say('run', 'good', 'ready')
    case 'run.recommitted':
      return say('run', 'idle', 'recommitted', { commit: shortCommit(event.commit) })
    case 'run.delivering':
      if (!event.delivering) return say('run', 'paused', 'deliveryHeld')
      return say('run', 'active', 'delivering', { base: deliveryTarget({ ...run, wishes: event.wishes ?? {} }) })
    case 'run.ended':
      if (event.delivered?.remote) {
        const { remote, branch, pullRequest: address = '' } = event.delivered
        return say('run', 'good', address ? 'proposed' : 'pushed', { remote, branch, address })
      }
      return say('run', event.phase === 'delivered' ? 'good' : 'dropped', event.phase, {
        base: event.delivered?.branch ?? base,
      })
    case 'plan.revised':
      return say('run', 'idle', 'revised', { count: event.revision.order.filter((id) => !captains.has(id)).length })

    case 'post.added':
      return describePost(event.post, titles)
    case 'post.delivered':
      return say('message', 'idle', 'post.delivered')

    case 'gate.opened':
    case 'gate.updated': {
      const reason = gateReason(run, { id: event.gate, subject: event.subject, openedAt: event.at })
      return say('gate', 'needs', event.type === 'gate.opened' ? 'gate.opened' : 'gate.updated', { reason })
    }
    case 'gate.closed': {
      if (!event.answer) return say('gate', 'dropped', 'gate.withdrawn')
      const params = { answer: message(answerLabel(gates.get(event.gate), event.answer)), note: event.note ?? '' }
      return say('gate', 'good', event.note ? 'gate.answeredWithNote' : 'gate.answered', params)
    }

    case 'task.added':
      return say('task', 'idle', 'added')
    case 'task.amended':
      return event.terms.inScope ? say('task', 'idle', 'widened') : say('task', 'idle', 'amended')
    case 'task.rewired':
      return say('task', 'idle', 'rewired', { tasks: event.dependsOn.map((id) => titles.get(id) ?? id) })
    case 'task.moved':
      if (event.state === 'running' || event.state === 'blocked') return undefined
      return say('task', MOVES[event.state], `moved.${event.state}`)

    case 'attempt.started':
      return say('task', 'active', 'started')
    case 'attempt.seated':
      return say('task', 'idle', 'seated', { model: event.seat.route.model ?? '' })
    case 'attempt.cued':
      return say('task', 'idle', `cued.${event.cue.kind}`)
    case 'attempt.stopped':
      return say('task', 'paused', 'stopped')
    case 'attempt.retired':
      return say('task', 'dropped', 'retired')
    case 'attempt.shelved':
      return event.shelved.ref ? say('task', 'idle', 'shelved', { ref: event.shelved.ref }) : undefined

    case 'run.baselined': {
      const saying = describeCheck(event.check)
      return { ...saying, sentence: passed(event.check) ? 'baselinePassed' : 'baselineFailed' }
    }
    case 'run.checked':
    case 'attempt.prepared':
    case 'hand-in.checked':
      return describeCheck(event.check)

    case 'artifact.written':
      return say('handIn', 'idle', 'artifact', { name: event.artifact.name })
    case 'hand-in.malformed':
      return say('handIn', 'bad', 'malformed')
    case 'hand-in.received':
      if (event.waived?.length) return say('handIn', 'dropped', 'receivedWaived', { commands: event.waived })
      return say('handIn', 'idle', event.byPerson ? 'receivedFromYou' : 'received', {
        summary: event.submission.summary,
      })
    case 'hand-in.overruled':
      return say('handIn', 'bad', 'overruled')
    case 'hand-in.committed':
      if (event.work.files.length === 0) return say('handIn', 'idle', 'committedNothing')
      return say('handIn', 'idle', 'committed', { count: event.work.files.length })
    case 'hand-in.settled':
      if (event.objection?.kind === 'check' && event.objection.failsOnBase)
        return say('handIn', 'bad', 'objection.failsOnBase')
      if (event.objection) return say('handIn', 'bad', `objection.${event.objection.kind}`)
      return say('handIn', SETTLEMENTS[event.result], `settled.${event.result}`)

    case 'run.clocked':
    case 'gate.used':
    case 'attempt.metered':
    case 'hand-in.merged':
    case 'hand-in.approved':
      return undefined
    default:
      return event satisfies never
  }
}

const MOVES = { pending: 'paused', completed: 'good', failed: 'bad', cancelled: 'dropped' } as const
const SETTLEMENTS = { accepted: 'good', refused: 'bad', referred: 'needs' } as const

function describePost({ kind, text, from, to }: Omit<Post, 'id' | 'at'>, titles: Map<string, string>): Saying {
  if (kind !== 'message' || !from) return say('message', 'idle', `post.${kind}`, { text })
  if (!to) return say('message', 'idle', 'post.toYou', { text })
  return say('message', 'idle', 'post.toTeammate', { text, task: titles.get(to.task) ?? to.task })
}

function describeCheck(check: Check): Saying {
  const params = { command: check.command, commit: shortCommit(check.commit), failure: describeFailure(check) }
  return passed(check) ? say('check', 'good', 'checkPassed', params) : say('check', 'bad', 'checkFailed', params)
}
