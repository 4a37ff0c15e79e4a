// Keeps one engine worker alive for as long as the app runs.
import { EventEmitter } from 'node:events'
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads'
import type { Problem } from '#shared/problem.ts'
import { builtPath } from '../paths.ts'
import { countCrashes } from './crashes.ts'
import type { Standing } from './standing.ts'

export interface WorkerSetup {
  dataFolder: string
}

export type WorkerRequest = { type: 'serve'; port: MessagePort } | { type: 'shut-down' }
export type WorkerNews = { type: 'raise' } | { type: 'standing'; standing: Standing }

const SHUTDOWN_LIMIT_MS = 10_000
/** V8 would let its nursery grow until a long run has twice the memory that it needs. */
const YOUNG_HEAP_MB = 24

/** A refusal arrives from the worker with its fields but without its class. */
export function problemsOf(cause: unknown): Problem[] | undefined {
  return (Object(cause) as { problems?: Problem[] }).problems
}

interface EngineEvents {
  /** A person has asked, from DSH, to be shown a run. */
  raise: []
  standing: [Standing]
  /** The engine keeps crashing, or refuses to open. */
  'given-up': [cause: unknown]
}

export class EngineThread extends EventEmitter<EngineEvents> {
  /** Undefined until the engine has opened. */
  standing: Standing | undefined
  readonly #setup: WorkerSetup
  readonly #mayTryAgain = countCrashes()
  #worker: Worker | undefined
  #shuttingDown: Promise<void> | undefined

  constructor(setup: WorkerSetup) {
    super()
    this.#setup = setup
    this.#start()
  }

  /** A port on which the engine answers the API. It closes if the worker dies. */
  connect(): MessagePort {
    const { port1: ours, port2: theirs } = new MessageChannel()
    if (this.#worker) this.#worker.postMessage({ type: 'serve', port: theirs } satisfies WorkerRequest, [theirs])
    else theirs.close()
    return ours
  }

  /** A second call waits for the first, so that quitting twice cuts nothing short. */
  shutDown(): Promise<void> {
    return (this.#shuttingDown ??= this.#stop())
  }

  /** An engine that does not finish in time is cut off. It recovers from that as from any crash. */
  async #stop(): Promise<void> {
    const worker = this.#worker
    if (!worker) return
    this.#worker = undefined
    const limit = setTimeout(() => void worker.terminate(), SHUTDOWN_LIMIT_MS)
    worker.postMessage({ type: 'shut-down' } satisfies WorkerRequest)
    await new Promise((resolve) => worker.once('exit', resolve))
    clearTimeout(limit)
  }

  #start(): void {
    const worker = new Worker(builtPath('main/engine-worker.js'), {
      workerData: this.#setup,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    })
    let cause: unknown
    worker.on('message', (news: WorkerNews) => {
      if (news.type === 'raise') this.emit('raise')
      else this.emit('standing', (this.standing = news.standing))
    })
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
    this.#worker = undefined
    if (!problemsOf(cause) && this.#mayTryAgain()) this.#start()
    else this.emit('given-up', cause)
  }
}
