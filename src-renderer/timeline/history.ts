// The run at any past moment, without folding from the start each time.
import type { RunEvent } from '#shared/run/events.ts'
import { fold, replay } from '#shared/run/fold.ts'
import { required } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'

const EVENTS_A_SNAPSHOT = 100

/** For one run, whose events only ever grow. Snapshots share whatever did not change between them. */
export class History {
  readonly #snapshots: Run[] = []

  /** Equal to `replay(events, count)`. */
  at(events: readonly RunEvent[], count: number): Run {
    const index = Math.floor(count / EVENTS_A_SNAPSHOT)
    while (this.#snapshots.length <= index && this.advance(events));
    return fold(required(this.#snapshots[index], 'a snapshot'), events.slice(index * EVENTS_A_SNAPSHOT, count))
  }

  /** Makes one more snapshot, or says that there is none to make. */
  advance(events: readonly RunEvent[]): boolean {
    const end = this.#snapshots.length * EVENTS_A_SNAPSHOT
    if (end > events.length) return false
    const last = this.#snapshots.at(-1)
    this.#snapshots.push(last ? fold(last, events.slice(end - EVENTS_A_SNAPSHOT, end)) : replay(events, 0))
    return true
  }
}
