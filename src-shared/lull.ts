// Lets chores wait until the work that somebody is waiting for has passed.

const QUIET_MS = 40
const LONGEST_WAIT_MS = 1000

export class Lull {
  #stirs = 0
  #next?: Promise<void>

  stir(): void {
    this.#stirs += 1
  }

  /** Resolves once nothing has stirred for a moment. Steady work delays it by a second at most. */
  next(): Promise<void> {
    // Shared, since a chore stirs too, and would otherwise put off the others one by one.
    return (this.#next ??= this.#wait().finally(() => (this.#next = undefined)))
  }

  async #wait(): Promise<void> {
    for (let waited = 0, seen = -1; seen !== this.#stirs && waited < LONGEST_WAIT_MS; waited += QUIET_MS) {
      seen = this.#stirs
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS))
    }
  }
}
