// The hand-ins of one run that wait to land. Each is merged onto those ahead of it and checked at once; they land in order.
import { EventEmitter, once } from 'node:events'
import { Turnstile } from '#shared/turnstile.ts'

interface Car {
  /** What the branch will be once it has left the train, if all goes as expected. */
  offer?: string
  stale: AbortController
}

/** One try at merging and checking. */
export interface Ride {
  /** The commit to build on. Undefined at the front, where the branch itself says. */
  onto?: string
  /** Aborts when something ahead will not land after all. */
  signal: AbortSignal
  offer: (commit: string) => void
  /** Until then, a pass proves too little and a failure may be another's fault. */
  untilFirst: () => Promise<void>
}

export class MergeTrain {
  /** For making a hand-in's commit, before it boards. */
  readonly turnstile = new Turnstile()
  readonly #cars: Car[] = []
  readonly #changed = new EventEmitter().setMaxListeners(0)

  /** Rides until `tryOnce` gives the commit that the branch is left at. Undefined, or a change ahead, means another try. */
  async ride(signal: AbortSignal, tryOnce: (ride: Ride) => Promise<string | undefined>): Promise<void> {
    const car: Car = { stale: new AbortController() }
    const ahead = (): Car | undefined => this.#cars[this.#cars.indexOf(car) - 1]
    this.#cars.push(car)
    let leftAt: string | undefined
    try {
      while (leftAt === undefined) {
        while (ahead() && ahead()?.offer === undefined) await once(this.#changed, 'change', { signal })
        car.stale = new AbortController()
        const own = AbortSignal.any([signal, car.stale.signal])
        const untilFirst = async (): Promise<void> => {
          while (ahead()) await once(this.#changed, 'change', { signal: own })
          own.throwIfAborted()
        }
        const offer = (commit: string): void => (own.aborted ? undefined : this.#offer(car, commit))
        leftAt = await tryOnce({ onto: ahead()?.offer, signal: own, offer, untilFirst }).catch((error: unknown) => {
          if (signal.aborted || !own.aborted) throw error
          return undefined
        })
        this.#offer(car, leftAt)
      }
    } finally {
      this.#offer(car, leftAt)
      this.#cars.splice(this.#cars.indexOf(car), 1)
      this.#changed.emit('change')
    }
  }

  #offer(car: Car, commit: string | undefined): void {
    if (car.offer === commit) return
    for (const behind of car.offer === undefined ? [] : this.#cars.slice(this.#cars.indexOf(car) + 1)) {
      behind.offer = undefined
      behind.stale.abort()
    }
    car.offer = commit
    this.#changed.emit('change')
  }
}
