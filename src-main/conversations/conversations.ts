// Members' conversations, read from DSH's logs and followed while someone is looking.
import type { ConversationMessage } from '#shared/conversation.ts'
import { FollowedSession } from './followed-session.ts'
import { taskPart } from './task-part.ts'

const FOLLOWED_SESSIONS = 8

export interface ConversationSource {
  home: string
  session: string
  /** Without one, the whole session. */
  task?: string
}

interface Followed {
  session: FollowedSession
  listeners: Map<string | undefined, () => void>
}

export class Conversations {
  /** Least recently read first. */
  readonly #followed = new Map<string, Followed>()

  /**
   * The task's messages so far: a list that only ever grows at its end, and is empty until DSH writes the log.
   * `onGrowth` replaces the one given for this task before, and is called while its session is among the last few read.
   */
  async read({ home, session, task }: ConversationSource, onGrowth: () => void): Promise<ConversationMessage[]> {
    const followed = this.#follow(home, session)
    followed.listeners.set(task, onGrowth)
    const messages = await followed.session.read()
    return task === undefined ? messages : taskPart(messages, task)
  }

  close(): void {
    for (const { session } of this.#followed.values()) session.close()
    this.#followed.clear()
  }

  #follow(home: string, id: string): Followed {
    const key = JSON.stringify([home, id])
    const followed = this.#followed.get(key) ?? startFollowing(home, id)
    this.#followed.delete(key)
    this.#followed.set(key, followed)
    for (const [oldest, { session }] of [...this.#followed].slice(0, -FOLLOWED_SESSIONS)) {
      session.close()
      this.#followed.delete(oldest)
    }
    return followed
  }
}

function startFollowing(home: string, id: string): Followed {
  const listeners = new Map<string | undefined, () => void>()
  const session = new FollowedSession(home, id, () => {
    for (const listener of listeners.values()) listener()
  })
  return { session, listeners }
}
