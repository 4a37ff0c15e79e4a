// How many commands run at once, across all runs. They start in the order in which they asked.

interface Slot {
  alone: boolean
  hadCompany: boolean
  start: () => void
}

export class CheckSlots {
  readonly #most: () => number
  readonly #waiting: Slot[] = []
  readonly #running = new Set<Slot>()

  constructor(most: () => number) {
    this.#most = most
  }

  /** `hadCompany`: another command ran beside it at some time, and may be why it failed. */
  async run<Result>(alone: boolean, command: () => Promise<Result>): Promise<{ result: Result; hadCompany: boolean }> {
    const { promise: started, resolve: start } = Promise.withResolvers<void>()
    const slot: Slot = { alone, hadCompany: false, start }
    this.#waiting.push(slot)
    this.#admit()
    await started
    try {
      return { result: await command(), hadCompany: slot.hadCompany }
    } finally {
      this.#running.delete(slot)
      this.#admit()
    }
  }

  #admit(): void {
    for (let next = this.#waiting[0]; next && this.#hasRoomFor(next); next = this.#waiting[0]) {
      this.#waiting.shift()
      this.#running.add(next)
      if (this.#running.size > 1) for (const slot of this.#running) slot.hadCompany = true
      next.start()
    }
  }

  #hasRoomFor(slot: Slot): boolean {
    const running = [...this.#running]
    return running.length === 0 || (running.length < this.#most() && !slot.alone && !running.some(({ alone }) => alone))
  }
}
