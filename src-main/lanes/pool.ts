// Each repository's lanes. They are reused, so disk use follows concurrency and dependencies stay installed.
import { hash } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { Repository } from '../git/repository.ts'
import { Lane } from './lane.ts'

export interface Lease extends Disposable {
  lane: Lane
}

type Owner = Pick<Repository, 'commonDir'>

interface LeaseOptions {
  wanted?: string
  /** Ends the wait for a lane. */
  signal?: AbortSignal
}

export class LanePool {
  readonly #folder: string
  readonly #heldByRuns: () => Set<string>
  readonly #leased = new Set<string>()
  /** The pools in which a lane is being made. */
  readonly #growing = new Set<string>()
  /** A pool's folder is emitted when a lane there may have come free. */
  readonly #turns = new EventEmitter().setMaxListeners(0)

  constructor(folder: string, heldByRuns: () => Set<string>) {
    this.#folder = folder
    this.#heldByRuns = heldByRuns
  }

  /** Gives `wanted` unless it is leased. To keep the lane after the lease ends, record it in a run first. */
  async lease(repository: Repository, commit: string, { wanted, signal }: LeaseOptions = {}): Promise<Lease> {
    if (wanted !== undefined && !this.#leased.has(wanted)) return this.#open(repository, wanted, commit)
    const pool = this.#poolOf(repository)
    // Made side by side, large lanes would all be ready last. One at a time, most who wait get a lane that has come free.
    while (this.#growing.has(pool) && !this.hasFree(repository)) await once(this.#turns, pool, { signal })
    const root = this.#firstFree(repository)
    if (Lane.at(root)) return this.#open(repository, root, commit)
    this.#growing.add(pool)
    try {
      return await this.#open(repository, root, commit)
    } finally {
      this.#growing.delete(pool)
      this.#turns.emit(pool)
    }
  }

  /** A run may have let go of a lane that someone is waiting for. */
  noteRunsChanged(): void {
    for (const pool of this.#growing) this.#turns.emit(pool)
  }

  /** Whether `lease` would give a lane that exists already. */
  hasFree(repository: Owner): boolean {
    return Lane.at(this.#firstFree(repository)) !== undefined
  }

  /** For a lane that the pool never gives to a task. */
  leaseNamed(repository: Repository, commit: string, name: string): Promise<Lease> {
    const root = path.join(this.#poolOf(repository), name)
    if (this.#leased.has(root)) throw new Refusal('input', message('problem.stillPreparing'))
    return this.#open(repository, root, commit)
  }

  /** Every folder that is or was a lane. */
  roots(): string[] {
    const found = fs
      .globSync('*/lane-*', { cwd: this.#folder, withFileTypes: true })
      .filter((entry) => entry.isDirectory())
    return found.map((entry) => path.join(entry.parentPath, entry.name)).toSorted()
  }

  isInUse(root: string): boolean {
    const held = this.#heldByRuns()
    return this.#leased.has(root) || held.has(root) || held.has(path.basename(root))
  }

  leaseIfFree(root: string): Lease | undefined {
    const lane = this.isInUse(root) ? undefined : Lane.at(root)
    return lane && this.takeOver(lane)
  }

  /** From an attempt that has just ended, before anyone else can lease it. */
  takeOver(lane: Lane): Lease {
    return { lane, ...this.#hold(lane.root) }
  }

  async #open(repository: Repository, root: string, commit: string): Promise<Lease> {
    const hold = this.#hold(root)
    try {
      return { lane: await Lane.open(repository, root, commit), ...hold }
    } catch (error) {
      hold[Symbol.dispose]()
      throw error
    }
  }

  #hold(root: string): Disposable {
    this.#leased.add(root)
    return {
      [Symbol.dispose]: () => {
        this.#leased.delete(root)
        this.#turns.emit(path.dirname(root))
      },
    }
  }

  #poolOf({ commonDir }: Owner): string {
    return path.join(this.#folder, hash('sha256', commonDir).slice(0, 8))
  }

  #firstFree(repository: Owner): string {
    const [pool, held] = [this.#poolOf(repository), this.#heldByRuns()]
    for (let number = 1; ; number++) {
      const root = path.join(pool, `lane-${number}`)
      if (!held.has(root) && !this.#leased.has(root)) return root
    }
  }
}
