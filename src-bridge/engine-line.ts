// The line to one engine. While that engine is away, whatever its members want to do is held.
import { EventEmitter, once } from 'node:events'
import type { BridgeCalls, EngineSide } from '#shared/bridge-protocol.ts'
import type { Rpc } from '#shared/bridge-wire.ts'

export type EngineRpc = Rpc<EngineSide, BridgeCalls>

const GRACE_MS = 5 * 60_000

export class EngineLine extends EventEmitter<{ connected: []; abandoned: [] }> {
  #rpc?: EngineRpc
  #grace?: NodeJS.Timeout

  constructor() {
    super()
    this.setMaxListeners(0)
  }

  /** For a question that must not wait. */
  get present(): EngineRpc | undefined {
    return this.#rpc
  }

  connect(rpc: EngineRpc): void {
    clearTimeout(this.#grace)
    this.#rpc = rpc
    this.emit('connected')
  }

  disconnect(rpc: EngineRpc): void {
    if (this.#rpc !== rpc) return
    this.#rpc = undefined
    this.#grace = setTimeout(() => this.emit('abandoned'), GRACE_MS).unref()
  }

  /** Waits for the engine, and asks again if it goes away before it answers. Rejects when `signal` aborts. */
  async ask<Answer>(question: (engine: EngineRpc) => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
    for (;;) {
      signal.throwIfAborted()
      while (!this.#rpc || this.#rpc.$closed) await once(this, 'connected', { signal })
      const rpc = this.#rpc
      try {
        return await untilAborted(question(rpc), signal)
      } catch (error) {
        if (!rpc.$closed) throw error instanceof Error ? error : new Error(String(error))
      }
    }
  }
}

function untilAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(new Error('The turn was cancelled'))
    signal.addEventListener('abort', abort, { once: true })
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
