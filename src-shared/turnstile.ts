// Serves a burst in order. Work that shares one thread and starts together also ends together, and late;
// one at a time, the last ends no later, and the others are back with the model meanwhile.

/** Whatever takes longer is waiting for something else, and holds up nobody. */
const LONGEST_TURN_MS = 30

export class Turnstile {
  #lastLeft = Promise.resolve()

  /** Waits for those ahead. Call the result to let the next one in. */
  async enter(): Promise<() => void> {
    const { promise: left, resolve: leave } = Promise.withResolvers<void>()
    const ahead = this.#lastLeft
    this.#lastLeft = left
    await ahead
    const limit = setTimeout(leave, LONGEST_TURN_MS)
    void left.then(() => clearTimeout(limit))
    return leave
  }
}
