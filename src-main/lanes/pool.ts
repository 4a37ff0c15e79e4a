// Each repository's lanes. They are reused, so disk use follows concurrency and dependencies stay installed.
import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { Repository } from '../git/repository.ts'
import { Lane } from './lane.ts'

export interface Lease extends Disposable {
  lane: Lane
}

export class LanePool {
  readonly #folder: string
  readonly #heldByRuns: () => Set<string>
  readonly #leased = new Set<string>()

  constructor(folder: string, heldByRuns: () => Set<string>) {
    this.#folder = folder
    this.#heldByRuns = heldByRuns
  }

  /** Gives `wanted` unless it is leased. To keep the lane after the lease ends, record it in a run first. */
  async lease(repository: Repository, commit: string, wanted?: string): Promise<Lease> {
    const root = wanted !== undefined && !this.#leased.has(wanted) ? wanted : this.#firstFree(repository)
    this.#leased.add(root)
    const release = (): void => void this.#leased.delete(root)
    try {
      return { lane: await Lane.open(repository, root, commit), [Symbol.dispose]: release }
    } catch (error) {
      release()
      throw error
    }
  }

  /** Whether `lease` would give a lane that exists already. */
  hasFree(repository: Repository): boolean {
    return Lane.at(this.#firstFree(repository)) !== undefined
  }

  /** For a lane that the pool never gives to a task. */
  leaseNamed(repository: Repository, commit: string, name: string): Promise<Lease> {
    const root = this.#rootOf(repository, name)
    if (this.#leased.has(root)) throw new Refusal('input', message('problem.stillPreparing'))
    return this.lease(repository, commit, root)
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
    this.#leased.add(lane.root)
    return { lane, [Symbol.dispose]: () => void this.#leased.delete(lane.root) }
  }

  #rootOf({ commonDir }: Repository, name: string): string {
    return path.join(this.#folder, hash('sha256', commonDir).slice(0, 8), name)
  }

  #firstFree(repository: Repository): string {
    const held = this.#heldByRuns()
    for (let number = 1; ; number++) {
      const root = this.#rootOf(repository, `lane-${number}`)
      if (!held.has(root) && !this.#leased.has(root)) return root
    }
  }
}
