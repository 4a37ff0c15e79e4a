// The engine's side of the index. Its thread starts when someone first asks, and ends with the engine.
import { EventEmitter } from 'node:events'
import path from 'node:path'
import { Worker } from 'node:worker_threads'
import { type BirpcReturn, createBirpc } from 'birpc'
import type { SessionSummary } from '#shared/sessions.ts'
import type { Bookmark } from '../conversations/outline.ts'
import { builtPath } from '../paths.ts'
import { IndexFile } from './index-file.ts'
import { bookmarkOf } from './index-log.ts'
import type { IndexCalls, IndexEvents, IndexSetup } from './index-worker.ts'
import { LogStore } from './log-store.ts'
import { describeLog } from './scan.ts'

/** Indexing makes much short-lived garbage, for which V8 would otherwise set aside far more. */
const YOUNG_HEAP_MB = 8

export type IndexThread = BirpcReturn<IndexCalls, IndexEvents>

export class SessionIndex extends EventEmitter<{ change: [] }> {
  readonly #file: string
  readonly #home: () => string
  readonly #signal: AbortSignal
  #started?: { home: string; thread: IndexThread; ended: Promise<unknown> }

  constructor(dataFolder: string, home: () => string, signal: AbortSignal) {
    super()
    this.#file = path.join(dataFolder, 'search.db')
    this.#home = home
    this.#signal = signal
    signal.addEventListener('abort', () => this.#end())
  }

  /** The index of DSH's home as it is set now. */
  async open(): Promise<IndexThread> {
    while (this.#started && this.#started.home !== this.#home()) {
      this.#end()
      await this.#started.ended
    }
    this.#signal.throwIfAborted()
    return this.#started?.thread ?? this.#start()
  }

  /** `name` is that of its folder, which is not always its id. */
  find(id: string): { summary?: SessionSummary; name: string } {
    const log = this.#peek((logs) => logs.logOf(id))
    if (!log) return { name: id }
    const { folder, ...summary } = log
    return { summary, name: path.basename(folder) }
  }

  bookmarkIn(file: string): Bookmark | undefined {
    return this.#peek((logs) => {
      const [known, found] = [logs.logIn(path.dirname(file)), describeLog(file)]
      return known && found && bookmarkOf(known, found)
    })
  }

  #peek<Answer>(read: (logs: LogStore) => Answer): Answer | undefined {
    try {
      using file = IndexFile.toRead(this.#file)
      return read(new LogStore(file))
    } catch {
      // A conversation opens without the index, which its thread makes or mends.
      return undefined
    }
  }

  #start(): IndexThread {
    const home = this.#home()
    const worker = new Worker(builtPath('main/index-worker.js'), {
      workerData: { file: this.#file, home } satisfies IndexSetup,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    })
    const thread = createBirpc<IndexCalls, IndexEvents>(
      { changed: () => void this.emit('change') },
      { post: (data) => worker.postMessage(data), on: (listener) => worker.on('message', listener), timeout: -1 },
    )
    worker.on('error', (error: Error) => thread.$close(error))
    const ended = new Promise((resolve) => worker.once('exit', resolve)).then(() => {
      this.#started = undefined
      thread.$close()
    })
    this.#started = { home, thread, ended }
    return thread
  }

  /** It is asked, because a thread that is terminated inside SQLite can take the process with it. */
  #end(): void {
    this.#started?.thread.end.asEvent().catch(() => {})
  }
}
