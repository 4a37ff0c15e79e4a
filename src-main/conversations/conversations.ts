// Conversations, read from DSH's logs a part at a time, and followed while someone is looking.
import type { ConversationMessage, Excerpt, ExcerptRange } from '#shared/conversation.ts'
import type { LiveReply } from '#shared/bridge-protocol.ts'
import { FollowedSession, type Recall } from './followed-session.ts'
import type { PagedLog } from './paged-log.ts'
import { searchableText } from './searchable.ts'
import { assignmentsIn, type Stretch, stretchesOf } from './task-part.ts'
import { typingAfter } from './typing.ts'

const FOLLOWED_SESSIONS = 8
/** These are not watched, but are read on from where they were left. */
const REMEMBERED_SESSIONS = 64

export interface ConversationSource {
  home: string
  /** In order: a task goes on in a new session when its context is full. */
  sessions: string[]
  /** Without one, the whole of each session. */
  task?: string
  /** The last session has served another task too, so its end need not be this one's. */
  isShared?: boolean
  /** What the index knows of a log, which spares counting its messages. */
  recall?: Recall
  reply?: LiveReply
  /** Replaces the one given for this task before, and is called while its session is among the last few read. */
  onGrowth: () => void
}

/** The messages that hold a text, among a log's first `upTo`. */
export interface Findings {
  positions: number[]
  upTo: number
}

type Lookup = (log: string, text: string) => Promise<Findings | undefined>

interface Followed {
  session: FollowedSession
  listeners: Map<string | undefined, () => void>
}

type Part = Stretch & { log: PagedLog }

export class Conversations {
  /** Least recently read first. */
  readonly #followed = new Map<string, Followed>()

  /** Within one edition, messages are only ever added at the end. There are none until DSH writes the log. */
  async excerpt(source: ConversationSource, { from = 0, count = Infinity }: ExcerptRange = {}): Promise<Excerpt> {
    const sessions = this.#follow(source)
    const glimpse = from < 0 && !source.isShared && (await glimpseOf(sessions.at(-1), source.task))
    if (glimpse) return { ...summaryOf([]), messages: glimpse.slice(from), from: 0, hasLater: false, edition: null }

    const needed = from >= 0 && source.task === undefined ? from + count + 1 : Infinity
    const logs = await logsOf(sessions, needed)
    const parts = partsOf(logs, source.task)
    const length = parts.reduce((sum, { start, end }) => sum + end - start, 0)
    const first = from < 0 ? Math.max(0, length + from) : from
    const hasLater = first + count < length
    const last = parts.at(-1)
    // Before any waiting, in which it could become a message that this excerpt lacks.
    const typing =
      !hasLater && last && last.end === last.log.length ? await typingAfter(last.log, source.reply) : undefined
    return {
      messages: (await Array.fromAsync(pagesOf(parts, first, first + count))).flat(),
      from: first,
      hasLater,
      typing,
      edition: sessions.map((session) => session.edition).join(' '),
      ...summaryOf(logs),
    }
  }

  /** The positions of the messages that hold `text`, in any letter case. `lookUp` spares reading what is indexed. */
  async find(source: ConversationSource, text: string, lookUp?: Lookup): Promise<number[]> {
    const needle = text.toLowerCase()
    const positions: number[] = []
    let passed = 0
    for (const { log, start, end } of partsOf(await logsOf(this.#follow(source)), source.task)) {
      const known = (await lookUp?.(log.path, text)) ?? { positions: [], upTo: 0 }
      for (const at of known.positions) if (at >= start && at < end) positions.push(passed + at - start)
      let at = Math.max(start, known.upTo)
      for await (const page of at < end ? log.between(at, end) : []) {
        for (const message of page) {
          if (searchableText(message).toLowerCase().includes(needle)) positions.push(passed + at - start)
          at += 1
        }
      }
      passed += end - start
    }
    return positions
  }

  close(): void {
    for (const { session } of this.#followed.values()) session.rest()
    this.#followed.clear()
  }

  #follow({ home, sessions, task, recall, onGrowth }: ConversationSource): FollowedSession[] {
    const wanted = sessions.map((id) => {
      const key = JSON.stringify([home, id])
      const followed = this.#followed.get(key) ?? startFollowing(home, id, recall)
      followed.session.wake()
      followed.listeners.set(task, onGrowth)
      this.#followed.delete(key)
      this.#followed.set(key, followed)
      return followed.session
    })
    const others = [...this.#followed].slice(0, -Math.max(FOLLOWED_SESSIONS, wanted.length))
    for (const [, { session, listeners }] of others) {
      session.rest()
      listeners.clear()
    }
    for (const [oldest] of others.slice(0, -REMEMBERED_SESSIONS)) this.#followed.delete(oldest)
    return wanted
  }
}

function startFollowing(home: string, id: string, recall?: Recall): Followed {
  const listeners = new Map<string | undefined, () => void>()
  const onGrowth = (): void => {
    for (const listener of listeners.values()) listener()
  }
  const session = new FollowedSession(home, id, onGrowth, recall)
  return { session, listeners }
}

async function glimpseOf(session?: FollowedSession, task?: string): Promise<ConversationMessage[] | undefined> {
  const messages = (await session?.glimpse()) ?? []
  const isOthers = task !== undefined && assignmentsIn(messages, 0).length > 0
  return messages.length === 0 || isOthers ? undefined : messages
}

async function logsOf(sessions: FollowedSession[], needed = Infinity): Promise<PagedLog[]> {
  return (await Promise.all(sessions.map((session) => session.read(needed)))).filter((log) => log !== undefined)
}

function partsOf(logs: PagedLog[], task?: string): Part[] {
  return logs.flatMap((log) => stretchesOf(log, task).map(({ start, end }) => ({ start, end, log })))
}

/** `from` and `to` count through the parts as if they were one list. */
async function* pagesOf(parts: Part[], from: number, to: number): AsyncIterable<ConversationMessage[]> {
  let passed = 0
  for (const { log, start, end } of parts) {
    const [first, last] = [start + Math.max(0, from - passed), Math.min(end, start + to - passed)]
    if (first < last) yield* log.between(first, last)
    passed += end - start
  }
}

function summaryOf(logs: PagedLog[]): Pick<Excerpt, 'skipped' | 'isNewer'> {
  const sum = (what: keyof Excerpt['skipped']): number => logs.reduce((all, log) => all + log.skipped[what], 0)
  return { skipped: { unknown: sum('unknown'), damaged: sum('damaged') }, isNewer: logs.some((log) => log.isNewer) }
}
