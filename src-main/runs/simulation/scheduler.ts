// Nothing in a simulation happens by itself. Whoever would wait for the world parks here, and the dice say who goes on.
import { setImmediate } from 'node:timers'
import { vi } from 'vitest'
import type { Dice } from './dice.ts'

export type Process = 'engine' | 'dsh'

interface Parked {
  process: Process
  label: string
  notBefore: number
  resume: () => void
}

const LONGEST_STEP_MS = 100
const LATE_BY_MS = 5000

export class Scheduler {
  readonly trace: string[] = []
  /** The situations that this seed has met. */
  readonly reached = new Set<string>()
  /** While it lasts, anything may fail or come late. */
  isStormy = true
  readonly #dice: Dice
  #parked: Parked[] = []
  #setBackMs = 0

  constructor(dice: Dice) {
    this.#dice = dice
  }

  /** Time that has passed, whatever the engine's clock says. */
  get now(): number {
    return Date.now() + this.#setBackMs
  }

  get isIdle(): boolean {
    return this.#parked.length === 0
  }

  /** True once in `count` times, and only during the storm. */
  mishap(situation: string, count: number): boolean {
    if (!this.isStormy || !this.#dice.oneIn(count)) return false
    this.note(situation)
    return true
  }

  note(situation: string): void {
    this.reached.add(situation)
    this.trace.push(`! ${situation}`)
  }

  /** Resolves in a step of its own, or never if the process dies first. */
  wait(process: Process, label: string, atLeastMs = 0): Promise<void> {
    const notBefore = this.now + atLeastMs + (this.mishap('late result', 30) ? LATE_BY_MS : 0)
    return new Promise((resume) => this.#parked.push({ process, label, notBefore, resume }))
  }

  kill(process: Process): void {
    this.#parked = this.#parked.filter((parked) => parked.process !== process)
    if (process !== 'engine') return
    // DSH waits only through `wait`, so every timer is the engine's. Clearing them also resets the clock.
    const time = Date.now()
    vi.clearAllTimers()
    vi.setSystemTime(time)
  }

  setClockBack(ms: number): void {
    this.#setBackMs += ms
    vi.setSystemTime(Date.now() - ms)
  }

  /** Lets one of the parked go on, or else lets time pass. */
  step(): void {
    const { now } = this
    const due = this.#parked.filter(({ notBefore }) => notBefore <= now)
    if (due.length === 0) {
      const soonest = Math.min(...this.#parked.map(({ notBefore }) => notBefore))
      const alarm = Number.isFinite(soonest) ? setTimeout(() => {}, soonest - now) : undefined
      vi.advanceTimersToNextTimer()
      return clearTimeout(alarm)
    }
    const next = this.#dice.pick(due)
    this.#parked.splice(this.#parked.indexOf(next), 1)
    this.trace.push(`${next.process}: ${next.label}`)
    next.resume()
    vi.advanceTimersByTime(1 + this.#dice.below(LONGEST_STEP_MS))
  }

  /** Resolves once all that a step set going has parked again. */
  settle(): Promise<void> {
    return new Promise((settled) => setImmediate(settled))
  }
}
