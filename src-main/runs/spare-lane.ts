// A free lane that is cleaned, moved and prepared before a task asks for it. Nothing about it is stored.
import { addAbortListener } from 'node:events'
import type { Activity, Check, HandIn } from '#shared/run/run.ts'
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
  /** Where it stands, clean. Absent if something went wrong on the way. */
  commit?: string
  /** The commands that prepared it. */
  checks: Check[]
}

export class SpareLane {
  readonly #stop = new AbortController()
  readonly #step: QuietStep
  readonly #waitIsOver = Promise.withResolvers<void>()
  #readied?: ReadiedLane
  #work: Promise<void>
  #target: { commit: string; train: HandIn[] }
  #isSlow = true
  #hasFailed = false

  /** It begins once `begin` has resolved or a task takes it, and calls `onReady` when it first has its lane ready. */
  constructor(shop: Workshop, run: string, begin: Promise<void>, onReady: () => void) {
    this.#step = new QuietStep(shop, run, this.#stop.signal)
    this.#target = { commit: this.#step.run.head, train: [] }
    this.#work = Promise.race([begin, this.#waitIsOver.promise])
      .then(() => this.#catchUp())
      .then(onReady)
  }

  get root(): string | undefined {
    return this.#readied?.lane.root
  }

  /** Nothing but a move lies between it and a task. */
  get isWarm(): boolean {
    return !this.#isSlow && !this.#hasFailed
  }

  /** `train` is the hand-ins that lead there from the run's head. */
  follow(commit: string, train: HandIn[] = []): void {
    if (commit === this.#target.commit) return
    this.#target = { commit, train }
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
    const [step, { commit, train }] = [this.#step, this.#target]
    if (step.signal.aborted || this.#hasFailed || this.#readied?.commit === commit) return
    try {
      this.#readied ??= { ...(await step.shop.lanes.lease(await step.repository(), commit)), checks: [] }
      const readied = this.#readied
      const { lane } = readied
      const staysClean = ignoresTheSame(readied.commit, train)
      readied.commit = undefined
      await (staysClean ? lane.checkOut(commit) : lane.startAt(commit))
      this.#isSlow = !(await lane.isPreparedFor(step.run.prepare, commit))
      if (this.#isSlow) {
        const checks: Check[] = []
        const record = (check: Check): void => void checks.push(check)
        this.#hasFailed = !!(await prepareLane(step, { lane, commit, pristine: false, record, isSpare: true }))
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

/** Whether the train passes through `from`, and changes no ignore rule after it. Such a change may uncover files. */
function ignoresTheSame(from: string | undefined, train: HandIn[]): boolean {
  const start = train.findIndex(({ merged }) => merged?.onto === from)
  const isPlain = ({ work }: HandIn): boolean => work?.files.every(({ path }) => !/\.gitignore$/i.test(path)) ?? false
  return start >= 0 && train.slice(start).every(isPlain)
}
