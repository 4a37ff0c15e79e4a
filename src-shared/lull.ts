// Lets chores wait until the work that somebody is waiting for has passed.

const QUIET_MS = 40
const LONGEST_WAIT_MS = 1000

export class Lull {
  #stirs = 0

  stir(): void {
    this.#stirs += 1
  }

  /** Resolves once nothing has stirred for a moment. Steady work delays it by a second at most. */
  async next(): Promise<void> {
    for (let waited = 0, seen = -1; seen !== this.#stirs && waited < LONGEST_WAIT_MS; waited += QUIET_MS) {
      seen = this.#stirs
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS))
    }
  }
}
