// Counts the time that tasks are at work, and notices those that have gone quiet.
import { pendingHandIn } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { runIdIn } from './rules/decision.ts'
import { clearStall, clock, clockedTasks, raiseStall } from './rules/limits.ts'
import type { RunBook } from './run-book.ts'

export const TICK_MS = 60_000

interface Quiet {
  idleMinutes: number
  stuckMinutes: number
}

/** The first tick ends only a part of a minute, and brings these to 0. */
const FRESH: Quiet = { idleMinutes: -1, stuckMinutes: -1 }

/** Time is counted in ticks and never read from a clock, so a night with the lid closed is one tick at most. */
export class Watch {
  readonly #book: RunBook
  readonly #isLive: (run: Run) => boolean
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref()
  #quiet = new Map<string, Quiet>()

  constructor(book: RunBook, isLive: (run: Run) => boolean) {
    this.#book = book
    this.#isLive = isLive
  }

  /** The member did something. A write, a note or a hand-in is progress; reading and thinking are only signs of life. */
  heard(attempt: string, madeProgress: boolean): void {
    const stuckMinutes = madeProgress ? FRESH.stuckMinutes : (this.#quiet.get(attempt) ?? FRESH).stuckMinutes
    this.#quiet.set(attempt, { ...FRESH, stuckMinutes })
    this.#book.tryTo(runIdIn(attempt), clearStall(attempt, madeProgress))
  }

  stop(): void {
    clearInterval(this.#timer)
  }

  #tick(): void {
    const before = this.#quiet
    const { settings } = this.#book.moment()
    this.#quiet = new Map()
    for (const run of this.#book.unsettled().filter(this.#isLive)) {
      this.#book.tryTo(run.id, clock(TICK_MS))
      // Preparing and checks have a time limit of their own.
      for (const { attempt } of clockedTasks(run).filter((task) => task.attempt?.seat && !pendingHandIn(task))) {
        if (!attempt) continue
        const { idleMinutes, stuckMinutes } = before.get(attempt.id) ?? FRESH
        const quiet = { idleMinutes: idleMinutes + 1, stuckMinutes: stuckMinutes + 1 }
        this.#quiet.set(attempt.id, quiet)
        if (quiet.idleMinutes >= settings.idleMinutes)
          this.#book.tryTo(run.id, raiseStall(attempt.id, 'idle', settings.idleMinutes))
        if (quiet.stuckMinutes >= settings.stuckMinutes)
          this.#book.tryTo(run.id, raiseStall(attempt.id, 'stuck', settings.stuckMinutes))
      }
    }
  }
}
