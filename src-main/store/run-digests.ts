// Something derived from every run, errands included. Each is derived when first wanted, and again after it changes.
import type { Run } from '#shared/run/run.ts'
import type { RunBook } from '../runs/run-book.ts'
import { type Database, unlessDamaged } from './database.ts'

export class RunDigests<Digest> {
  readonly #book: RunBook
  readonly #derive: (run: Run) => Digest
  readonly #digests = new Map<string, Digest>()
  readonly #stale: Set<string>

  constructor(database: Database, book: RunBook, derive: (run: Run) => Digest) {
    this.#book = book
    this.#derive = derive
    this.#stale = new Set(database.prepare<[], string>('SELECT id FROM runs').pluck().all())
    book.on('change', ({ after }) => this.#stale.add(after.id))
  }

  /** Derives one more. False once none is left. */
  advance(): boolean {
    const [id] = this.#stale
    if (id === undefined) return false
    // A damaged run must not keep a person from the screen on which it can be mended.
    const digest = unlessDamaged(() => this.#derive(this.#book.get(id)))
    if (digest !== undefined) this.#digests.set(id, digest)
    return this.#stale.delete(id)
  }

  all(): Digest[] {
    while (this.advance());
    return [...this.#digests.values()]
  }
}
