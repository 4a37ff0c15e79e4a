// A free lane that is cleaned, moved and prepared before a task asks for it. Nothing about it is stored.
import { addAbortListener } from 'node:events'
import type { Activity, Check } from '#shared/run/run.ts'
import { Lane } from '../lanes/lane.ts'
import type { Lease } from '../lanes/pool.ts'
import { Step, type Workshop } from './step.ts'
import { prepareLane } from './steps/checks.ts'

/** What it does is shown only once a task waits for it, as that task's doing. */
class QuietStep extends Step {
  #activity?: Activity
  #waiter?: Step

  override show(activity?: Activity): void {
    this.#activity = activity
    this.#waiter?.show(activity)
  }

  showThrough(waiter: Step): void {
    this.#waiter = waiter
    if (this.#activity) waiter.show(this.#activity)
  }
}

export interface ReadiedLane extends Lease {
  /** Whose files it holds, and no others. Absent if something went wrong on the way. */
  commit?: string
  /** The commands that prepared it. */
  checks: Check[]
}

export class SpareLane {
  readonly #stop = new AbortController()
  readonly #step: QuietStep
  readonly #waitIsOver = Promise.withResolvers<void>()
  #readied?: ReadiedLane
  #work = Promise.resolve()
  #target: string
  #isSlow = false
  #hasFailed = false

  constructor(shop: Workshop, run: string, readied?: ReadiedLane) {
    this.#step = new QuietStep(shop, run, this.#stop.signal)
    this.#readied = readied
    this.#target = readied?.commit ?? this.#step.run.head
  }

  /** Readies a lane of the pool, once `begin` has resolved or a task waits for it. */
  fill(begin: Promise<void>, onReady: () => void): this {
    this.#isSlow = true
    this.#work = Promise.race([begin, this.#waitIsOver.promise])
      .then(() => this.#catchUp())
      .then(onReady)
    return this
  }

  get root(): string | undefined {
    return this.#readied?.lane.root
  }

  /** Nothing but a move lies between it and a task. */
  get isWarm(): boolean {
    return !this.#isSlow && !this.#hasFailed
  }

  follow(commit: string): void {
    if (commit === this.#target) return
    this.#target = commit
    this.#work = this.#work.then(() => this.#catchUp())
  }

  /** Waits for what it is doing. The lease is then the caller's. */
  async take(waiter: Step): Promise<ReadiedLane | undefined> {
    this.#waitIsOver.resolve()
    this.#step.showThrough(waiter)
    using _stop = addAbortListener(waiter.signal, () => this.#stop.abort())
    await this.#work
    // A person may have deleted it meanwhile.
    if (this.root && Lane.at(this.root)) return this.#readied
    await this.giveUp()
    return undefined
  }

  async giveUp(): Promise<void> {
    this.#stop.abort()
    this.#waitIsOver.resolve()
    await this.#work
    this.#readied?.[Symbol.dispose]()
  }

  /** A failure is not reported, and not tried again: the task that takes the lane meets it, and opens a gate. */
  async #catchUp(): Promise<void> {
    const [step, commit] = [this.#step, this.#target]
    if (step.signal.aborted || this.#hasFailed || this.#readied?.commit === commit) return
    try {
      this.#readied ??= { ...(await step.leaseLane(commit)), checks: [] }
      const readied = this.#readied
      const { lane, commit: held } = readied
      readied.commit = undefined
      await lane.startAt(commit, held)
      this.#isSlow = !(await lane.isPreparedFor(step.run.prepare, commit))
      if (this.#isSlow) {
        const checks: Check[] = []
        const record = (check: Check): void => void checks.push(check)
        this.#hasFailed = !!(await prepareLane(step, { lane, commit, pristine: false, record, isTrial: true }))
        readied.checks = this.#hasFailed ? [] : checks
      }
      if (!this.#hasFailed) readied.commit = commit
    } catch {
      this.#hasFailed = true
    }
    this.#isSlow = false
    step.show(undefined)
  }
}
