// Lists and searches every session of a DSH home. Nothing is indexed until someone asks.
import path from 'node:path'
import pLimit from 'p-limit'
import { Refusal } from '#shared/problem.ts'
import type { SearchResult, SessionList, SessionSummary } from '#shared/sessions.ts'
import { indexLog } from './index-log.ts'
import { deleteIndex, IndexStore, isDamage, type Match } from './index-store.ts'
import { scanLogs } from './scan.ts'
import { matchOf, snippetOf } from './terms.ts'

const MOST_HITS = 200
/** Otherwise one long session would hide all the others. */
const MOST_HITS_A_SESSION = 5
/** Until the logs have been counted, an empty index must not look complete. */
const UNCOUNTED = 1

export class SessionIndex {
  readonly #file: string
  readonly #home: () => string
  readonly #signal: AbortSignal
  readonly #inTurn = pLimit(1)
  #opened?: IndexStore
  #pending = UNCOUNTED
  #failure?: Refusal

  constructor(dataFolder: string, home: () => string, signal: AbortSignal) {
    this.#file = path.join(dataFolder, 'search.db')
    this.#home = home
    this.#signal = signal
    signal.addEventListener('abort', () => this.#opened?.close())
  }

  /** Resolves once all that is on disk now has been indexed. */
  catchUp(): Promise<void> {
    return this.#inTurn(() =>
      this.#indexWhatIsNew().catch((error: unknown) => {
        this.#discardIfDamage(error)
        return this.#indexWhatIsNew()
      }),
    )
  }

  /** Throws what stopped the last one, since nobody was waiting to hear it. */
  catchUpMeanwhile(): void {
    const failure = this.#failure
    this.#failure = undefined
    if (this.#inTurn.activeCount + this.#inTurn.pendingCount === 0)
      this.catchUp().catch((error: unknown) => (this.#failure = Refusal.from(error)))
    if (failure) throw failure
  }

  list(count: number): SessionList {
    return this.#read((store) => {
      const sessions = store.families(count)
      const { all, faulty } = store.count()
      return { sessions, hasMore: sessions.length < all, pending: this.#pending, faulty }
    })
  }

  /** `name` is that of its folder, which is not always its id. */
  find(id: string): { summary?: SessionSummary; name: string } {
    const log = this.#read((store) => store.logOf(id))
    if (!log) return { name: id }
    const { title, cwd, parent, updatedAt, fault, folder } = log
    return { summary: { id, title, cwd, parent, updatedAt, fault }, name: path.basename(folder) }
  }

  search(query: string, proseOnly: boolean): SearchResult {
    const match = matchOf(query)
    return this.#read((store) => {
      const [found, counts] = [[] as Match[], new Map<string, number>()]
      for (const one of match ? store.matches(match) : []) {
        if (proseOnly && one.kind !== 'user' && one.kind !== 'assistant') continue
        const count = counts.get(one.session) ?? 0
        counts.set(one.session, count + 1)
        if (count < MOST_HITS_A_SESSION && found.push(one) > MOST_HITS) break
      }
      return {
        hits: found.slice(0, MOST_HITS).map(({ id, ...hit }) => ({ ...hit, ...snippetOf(store.textOf(id), query) })),
        hasMore: found.length > MOST_HITS || counts.values().some((count) => count > MOST_HITS_A_SESSION),
        pending: this.#pending,
        faulty: store.count().faulty,
      }
    })
  }

  get #store(): IndexStore {
    this.#signal.throwIfAborted()
    return (this.#opened ??= new IndexStore(this.#file))
  }

  async #indexWhatIsNew(): Promise<void> {
    const logs = await scanLogs(this.#home())
    const known = this.#store.stamps()
    const changed = logs.filter(({ folder, file, size, updatedAt }) => {
      const stamp = known.get(folder)
      return stamp?.file !== file || stamp.size !== size || stamp.updatedAt !== updatedAt
    })
    for (const { folder } of logs) known.delete(folder)
    for (const gone of known.keys()) this.#store.remove(gone)
    this.#pending = changed.length
    for (const log of changed) {
      await indexLog(this.#store, log, this.#signal)
      this.#pending--
    }
  }

  #read<Result>(read: (store: IndexStore) => Result): Result {
    try {
      return read(this.#store)
    } catch (error) {
      this.#discardIfDamage(error)
      return read(this.#store)
    }
  }

  #discardIfDamage(error: unknown): void {
    if (!isDamage(error)) throw error
    this.#opened?.close()
    this.#opened = undefined
    this.#pending = UNCOUNTED
    deleteIndex(this.#file)
  }
}
