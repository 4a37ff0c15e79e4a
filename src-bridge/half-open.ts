// A session that is set up ahead of its task. DSH shows and stores nothing of it until its set-up returns,
// so one that is never needed leaves no trace.
import type { AgentHandle } from './host.ts'

export class HalfOpen {
  readonly #verdict = Promise.withResolvers<boolean>()
  readonly #handle: Promise<AgentHandle | undefined>

  /** `create` must await its argument as the last part of the set-up. */
  constructor(create: (untilNeeded: () => Promise<void>) => Promise<AgentHandle>) {
    this.#handle = create(async () => {
      if (!(await this.#verdict.promise)) throw new Error('The session was not needed')
    }).catch(() => undefined)
  }

  /** Gives the session if it is needed and could be made. */
  settle(isNeeded: boolean): Promise<AgentHandle | undefined> {
    this.#verdict.resolve(isNeeded)
    return this.#handle
  }
}
