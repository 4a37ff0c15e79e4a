// The replies that DSH's agents are writing now. A DSH that logs them as they come never tells of any here.
import { EventEmitter } from 'node:events'
import type { HostCalls, LiveReply } from '#shared/bridge-protocol.ts'
import type { Host, StreamFrame } from './host.ts'

const TELL_EVERY_MS = 100
/** DSH writes its log in batches, and a reply must not vanish before it is there. */
const LOGGED_WITHIN_MS = 3000

export class Replies extends EventEmitter<{ change: [sessions: Iterable<string>] }> {
  readonly #replies = new Map<string, LiveReply & { isWhole?: true }>()
  readonly #changed = new Set<string>()

  constructor(host: Host) {
    super()
    this.setMaxListeners(0)
    host.on('agent/assistant-stream', ({ agent, frame }) => this.#hear(agent.id, frame))
  }

  /** Tells what there is now and then what is added, until the returned function is called. */
  follow(tell: HostCalls['replying']): () => void {
    const told = new WeakMap<LiveReply, number>()
    const catchUp = (sessions: Iterable<string>): void => {
      for (const session of sessions) {
        const reply = this.#replies.get(session)
        const kept = (reply && told.get(reply)) ?? 0
        tell(session, reply ? { since: reply.since, text: reply.text.slice(kept) } : null, kept)
        if (reply) told.set(reply, reply.text.length)
      }
    }
    catchUp(this.#replies.keys())
    this.on('change', catchUp)
    return () => this.off('change', catchUp)
  }

  #hear(session: string, { time = 0, chunk, outcome }: StreamFrame): void {
    const last = this.#replies.get(session)
    const reply = last?.isWhole ? undefined : last
    if (chunk?.type === 'text-delta' && chunk.text) {
      if (reply) reply.text += chunk.text
      else this.#replies.set(session, { since: time, text: chunk.text })
      this.#note(session)
    } else if (outcome && reply) {
      reply.isWhole = true
      if (outcome.eventType !== 'assistant/message') this.#drop(session, reply)
      else setTimeout(() => this.#drop(session, reply), LOGGED_WITHIN_MS).unref()
    }
  }

  #drop(session: string, reply: LiveReply): void {
    if (this.#replies.get(session) !== reply) return
    this.#replies.delete(session)
    this.#note(session)
  }

  #note(session: string): void {
    if (this.#changed.size === 0)
      setTimeout(() => {
        this.emit('change', this.#changed)
        this.#changed.clear()
      }, TELL_EVERY_MS).unref()
    this.#changed.add(session)
  }
}
