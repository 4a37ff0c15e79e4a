// What screens derive from every run, errands included. A run is read once for all of them, and again after it changes.
import type { Run } from '#shared/run/run.ts'
import type { RunBook } from '../runs/run-book.ts'
import { type Database, unlessDamaged } from './database.ts'

/** Oldest first. */
export const runIdsIn = (database: Database): string[] =>
  database.prepare<[], string>('SELECT id FROM runs ORDER BY rowid').pluck().all()

export class RunDigests {
  readonly #database: Database
  readonly #book: RunBook
  readonly #readers: ((run: Run) => void)[] = []
  #stale?: Set<string>

  constructor(database: Database, book: RunBook) {
    this.#database = database
    this.#book = book
    // Ahead of those who may ask for a digest when they hear of its run.
    book.prependListener('change', ({ after }) => this.#stale?.add(after.id))
  }

  /** Gives the function that lists the digest of each run, oldest first. */
  of<Digest>(derive: (run: Run) => Digest): () => Digest[] {
    const digests = new Map<string, Digest>()
    this.#readers.push((run) => digests.set(run.id, derive(run)))
    this.#stale = undefined
    return () => {
      this.catchUp()
      return [...digests.values()]
    }
  }

  /** False if the time ran out first. */
  catchUp(withinMs = Infinity): boolean {
    const end = performance.now() + withinMs
    for (const id of (this.#stale ??= new Set(runIdsIn(this.#database)))) {
      if (performance.now() > end) return false
      // A damaged run must not keep a person from the screen on which it can be mended.
      unlessDamaged(() => {
        const run = this.#book.get(id)
        for (const read of this.#readers) read(run)
      })
      this.#stale.delete(id)
    }
    return true
  }
}
