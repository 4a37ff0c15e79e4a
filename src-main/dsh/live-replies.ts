// What the bridge has told of the replies that are being written, and who waits to hear more.
import type { HostCalls, LiveReply } from '#shared/bridge-protocol.ts'

const FOLLOWED_SESSIONS = 64

export class LiveReplies {
  readonly #replies = new Map<string, LiveReply>()
  /** Least recently read first. A session's readers are told apart by the task that they read of. */
  readonly #readers = new Map<string, Map<string | undefined, () => void>>()

  /** `onChange` is called once, at the next change, so a reader who has left costs nothing more. */
  read(session: string, onChange: () => void, task?: string): LiveReply | undefined {
    const readers = this.#takeReaders(session).set(task, onChange)
    this.#readers.set(session, readers)
    for (const oldest of [...this.#readers.keys()].slice(0, -FOLLOWED_SESSIONS)) this.#readers.delete(oldest)
    return this.#replies.get(session)
  }

  readonly hear: HostCalls['replying'] = (session, piece, kept) => {
    const before = this.#replies.get(session)?.text.slice(0, kept) ?? ''
    if (piece) this.#replies.set(session, { since: piece.since, text: before + piece.text })
    else this.#replies.delete(session)
    for (const onChange of this.#takeReaders(session).values()) onChange()
  }

  clear(): void {
    for (const session of this.#replies.keys()) this.hear(session, null, 0)
  }

  #takeReaders(session: string): Map<string | undefined, () => void> {
    const readers = this.#readers.get(session) ?? new Map<string | undefined, () => void>()
    this.#readers.delete(session)
    return readers
  }
}
