// The engine's side of the index. Its thread starts when someone first asks, and ends with the engine.
import { EventEmitter } from 'node:events'
import path from 'node:path'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { type BirpcReturn, createBirpc } from 'birpc'
import type { SessionList, SessionSummary } from '#shared/sessions.ts'
import type { Findings } from '../conversations/conversations.ts'
import type { Bookmark } from '../conversations/outline.ts'
import { builtPath } from '../paths.ts'
import { newestFamilies } from './families.ts'
import { IndexFile } from './index-file.ts'
import { bookmarkOf, stillHolds } from './index-log.ts'
import type { IndexCalls, IndexEvents, IndexSetup } from './index-worker.ts'
import { UNCOUNTED } from './log-follower.ts'
import { LogStore } from './log-store.ts'
import { describeLog } from './scan.ts'

/** Indexing makes much short-lived garbage, for which V8 would otherwise set aside far more. */
const YOUNG_HEAP_MB = 8
const MESSAGES_BETWEEN_YIELDS = 4000

type IndexThread = BirpcReturn<IndexCalls, IndexEvents>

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

  /** The first answer is what was stored, since the thread takes longer to start than that takes to read. */
  async list(count: number): Promise<Omit<SessionList, 'running'>> {
    const stored = this.#started
      ? undefined
      : this.#peek((logs) => ({ ...newestFamilies(logs.summaries(), count), ...logs.faults(), pending: UNCOUNTED }))
    const fresh = (await this.open()).list(count)
    if (!stored) return fresh
    // Whatever is wrong with the index is told to the next caller.
    void fresh.catch(() => {}).then(() => this.emit('change'))
    return stored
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

  /** Undefined where the index cannot tell: it lacks that log, or the text has letters whose case SQLite does not know. */
  async findIn(log: string, text: string): Promise<Findings | undefined> {
    if (/[^\P{Changes_When_Casemapped}a-zA-Z]/u.test(text)) return undefined
    try {
      using file = IndexFile.toRead(this.#file)
      // One view of the index, whatever its thread writes meanwhile.
      file.sql('BEGIN').run()
      const logs = new LogStore(file)
      const [known, found] = [logs.logIn(path.dirname(log)), describeLog(log)]
      if (!known || !found || !stillHolds(known, found)) return undefined
      const slices: number[][] = []
      for (let start = 0; start < known.messages; start += MESSAGES_BETWEEN_YIELDS) {
        const end = Math.min(known.messages, start + MESSAGES_BETWEEN_YIELDS)
        slices.push(logs.positionsHolding(known, text, { start, end }))
        await yieldToOthers()
      }
      return { positions: slices.flat(), upTo: known.messages }
    } catch {
      // The log itself is read instead.
      return undefined
    }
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
