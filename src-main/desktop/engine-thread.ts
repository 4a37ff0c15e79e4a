// Keeps one engine worker alive for as long as the app runs.
import { EventEmitter } from 'node:events'
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads'
import type { Problem } from '#shared/problem.ts'
import { builtPath } from '../paths.ts'

export interface WorkerSetup {
  dataFolder: string
}

export type WorkerRequest = { type: 'serve'; port: MessagePort } | { type: 'shut-down' }

const MOST_CRASHES_A_MINUTE = 3
const SHUTDOWN_LIMIT_MS = 10_000

/** A refusal arrives from the worker with its fields but without its class. */
export function problemsOf(cause: unknown): Problem[] | undefined {
  return (Object(cause) as { problems?: Problem[] }).problems
}

/** `raise`: a person has asked, from DSH, to be shown a run. */
export class EngineThread extends EventEmitter<{ raise: [] }> {
  readonly #setup: WorkerSetup
  readonly #onGiveUp: (cause: unknown) => void
  #worker: Worker | undefined
  #crashTimes: number[] = []

  /** `onGiveUp` is called when the engine keeps crashing, or refuses to open. */
  constructor(setup: WorkerSetup, onGiveUp: (cause: unknown) => void) {
    super()
    this.#setup = setup
    this.#onGiveUp = onGiveUp
    this.#start()
  }

  /** A port on which the engine answers the API. It closes if the worker dies. */
  connect(): MessagePort {
    const { port1: ours, port2: theirs } = new MessageChannel()
    if (this.#worker) this.#worker.postMessage({ type: 'serve', port: theirs } satisfies WorkerRequest, [theirs])
    else theirs.close()
    return ours
  }

  /** An engine that does not finish in time is cut off. It recovers from that as from any crash. */
  async shutDown(): Promise<void> {
    const worker = this.#worker
    if (!worker) return
    this.#worker = undefined
    const limit = setTimeout(() => void worker.terminate(), SHUTDOWN_LIMIT_MS)
    worker.postMessage({ type: 'shut-down' } satisfies WorkerRequest)
    await new Promise((resolve) => worker.once('exit', resolve))
    clearTimeout(limit)
  }

  #start(): void {
    const worker = new Worker(builtPath('main/engine-worker.js'), { workerData: this.#setup })
    let cause: unknown
    worker.on('message', () => this.emit('raise'))
    worker.on('error', (error) => {
      cause = error
      console.error(error)
    })
    worker.once('exit', (code) => {
      if (this.#worker === worker) this.#replaceAfter(cause ?? new Error(`exit code ${code}`))
    })
    this.#worker = worker
  }

  #replaceAfter(cause: unknown): void {
    const now = performance.now()
    this.#crashTimes = [...this.#crashTimes.filter((time) => now - time < 60_000), now]
    this.#worker = undefined
    if (!problemsOf(cause) && this.#crashTimes.length < MOST_CRASHES_A_MINUTE) this.#start()
    else this.#onGiveUp(cause)
  }
}
