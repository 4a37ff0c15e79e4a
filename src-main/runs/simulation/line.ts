// The socket between an engine and the bridge: in order in each direction, until it closes on all that is under way.
import type { Process, Scheduler } from './scheduler.ts'

const CLOSED = new Error('The line has closed')

export class Line {
  readonly #scheduler: Scheduler
  readonly #seenByEngine = new AbortController()
  readonly #lastTo: Record<Process, Promise<unknown>> = { engine: Promise.resolve(), dsh: Promise.resolve() }
  readonly #failures = { engine: Promise.withResolvers<never>(), dsh: Promise.withResolvers<never>() }
  isClosed = false

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler
    for (const { promise } of Object.values(this.#failures)) promise.catch(() => {})
  }

  get gone(): AbortSignal {
    return this.#seenByEngine.signal
  }

  /** Only the survivors hear of it. The calls of a dead process neither return nor fail. */
  close(...survivors: Process[]): void {
    if (this.isClosed) return
    this.isClosed = true
    for (const survivor of survivors) this.#failures[survivor].reject(CLOSED)
    if (survivors.includes('engine')) this.#seenByEngine.abort(CLOSED)
  }

  call<Result>(to: Process, label: string, answer: () => Result | Promise<Result>): Promise<Result> {
    const from = to === 'dsh' ? 'engine' : 'dsh'
    const exchange = this.#carry(to, label).then(() =>
      Promise.try(answer).finally(() => this.#carry(from, `${label} returns`)),
    )
    return Promise.race([exchange, this.#failures[from].promise])
  }

  async #carry(to: Process, label: string): Promise<void> {
    await (this.#lastTo[to] = this.#lastTo[to].then(() =>
      this.isClosed ? undefined : this.#scheduler.wait(to, label),
    ))
    if (this.isClosed) await new Promise(() => {})
  }
}
