// A session that is set up ahead of its task. DSH shows and stores nothing of it until its set-up returns,
// so one that is only guessed at leaves no trace. One that is due is stored too, as a blank session, which DSH hides.
import { type AgentHandle, type Host, storeLog } from './host.ts'

export class EarlySession {
  readonly #host: Host
  readonly #verdict = Promise.withResolvers<boolean>()
  readonly #handle: Promise<AgentHandle | undefined>

  /** `create` must await its argument as the last part of the set-up. */
  constructor(host: Host, create: (untilNeeded: () => Promise<void>) => Promise<AgentHandle>) {
    this.#host = host
    this.#handle = create(async () => {
      if (!(await this.#verdict.promise)) throw new Error('The session was not needed')
    }).catch(() => undefined)
  }

  async store(): Promise<void> {
    const handle = await this.take()
    if (handle) await storeLog(this.#host, handle.agent.session)
  }

  /** Undefined if it could not be made. */
  take(): Promise<AgentHandle | undefined> {
    this.#verdict.resolve(true)
    return this.#handle
  }

  async drop(): Promise<undefined> {
    this.#verdict.resolve(false)
    await (await this.#handle)?.dispose()
  }
}
