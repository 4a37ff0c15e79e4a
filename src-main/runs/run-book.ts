// The runs, and the one way to change them: decide, commit, then tell.
import { EventEmitter, once } from 'node:events'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { captainsWork } from '#shared/run/captain.ts'
import type { RunEvent, RunFact } from '#shared/run/events.ts'
import { fold } from '#shared/run/fold.ts'
import { required } from '#shared/run/lookup.ts'
import { summarize } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import type { RunChange, RunStore } from '../store/run-store.ts'
import { type Decision, type Moment, openGate } from './rules/decision.ts'
import { isSettled } from './rules/holdings.ts'

/** A decision could not be written, so it did not happen. */
export class Unstored extends Error {}

export class RunBook extends EventEmitter<{ change: [RunChange]; unstored: [error: unknown] }> {
  readonly store: RunStore
  readonly moment: () => Moment
  readonly #unsettled = new Map<string, Run>()

  constructor(store: RunStore, moment: () => Moment) {
    super()
    this.setMaxListeners(0)
    this.store = store
    this.moment = moment
    for (const id of store.unsettledIds()) this.#unsettled.set(id, this.get(id))
  }

  /** Oldest first. */
  unsettled(): Run[] {
    return [...this.#unsettled.values()]
  }

  find(id: string): Run | undefined {
    return this.#unsettled.get(id) ?? this.store.load(id)
  }

  get(id: string): Run {
    const run = this.find(id)
    if (!run) throw new Refusal('input', message('problem.noRun', { run: id }))
    return run
  }

  /** A run whose plan the captain has yet to write comes to its plan gate later. */
  stage(run: Run, modified: string[]): Run {
    const gate = captainsWork(run) ? [] : [openGate(run, { kind: 'plan', modified })]
    return this.#commit(undefined, run, [{ type: 'run.staged', run }, ...gate], this.moment())
  }

  /** An errand runs no command and changes nothing, so it needs no approval. */
  start(errand: Run): Run {
    const facts: RunFact[] = [
      { type: 'run.staged', run: errand },
      { type: 'run.approved', commit: errand.head },
    ]
    return this.#commit(undefined, errand, facts, this.moment())
  }

  decide(id: string, decision: Decision): Run {
    const [run, moment] = [this.get(id), this.moment()]
    const facts = decision(run, moment)
    return facts.length > 0 ? this.#commit(run, run, facts, moment) : run
  }

  /** For the engine's own decisions, which it makes again once it can store them. */
  tryTo(id: string, decision: Decision): void {
    try {
      this.decide(id, decision)
    } catch (error) {
      if (!(error instanceof Unstored)) throw error
    }
  }

  /** After its rows were written from outside this class. Listeners hear of a change with no events. */
  reload(id: string): void {
    const after = required(this.store.load(id), id)
    this.#announce(changeOf(this.#unsettled.get(id) ?? after, after, []))
  }

  keepOutput(check: string, output: string): void {
    this.#write(() => this.store.saveOutput(check, output))
  }

  async until(id: string, holds: (run: Run) => boolean, signal: AbortSignal): Promise<Run> {
    while (!holds(this.get(id))) await once(this, 'change', { signal })
    return this.get(id)
  }

  #commit(before: Run | undefined, onto: Run, facts: RunFact[], { now }: Moment): Run {
    const events = facts.map((fact) => ({ ...fact, at: now }))
    const change = changeOf(before, fold(onto, events), events)
    this.#write(() => this.store.commit(change))
    this.#announce(change)
    return change.after
  }

  #announce(change: RunChange): void {
    const { after, settled } = change
    if (settled) this.#unsettled.delete(after.id)
    else this.#unsettled.set(after.id, after)
    this.emit('change', change)
  }

  #write(write: () => void): void {
    try {
      write()
    } catch (error) {
      this.emit('unstored', error)
      throw new Unstored(errorText(error), { cause: error })
    }
  }
}

function changeOf(before: Run | undefined, after: Run, events: RunEvent[]): RunChange {
  return { before, after, events, summary: summarize(after), settled: isSettled(after) }
}
