// What the driver's steps work with.
import { setTimeout as sleep } from 'node:timers/promises'
import type { LimitFunction } from 'p-limit'
import type { DshName } from '#shared/dsh.ts'
import type { RunFact } from '#shared/run/events.ts'
import { findAttempt, frontierOf } from '#shared/run/frontier.ts'
import { pendingHandIn, required } from '#shared/run/lookup.ts'
import { type Activity, type Run, WHOLE_RUN } from '#shared/run/run.ts'
import type { Settings } from '#shared/settings.ts'
import type { DshHost, DshLink } from '../dsh/link.ts'
import type { Repository } from '../git/repository.ts'
import { Lane } from '../lanes/lane.ts'
import type { LanePool, Lease } from '../lanes/pool.ts'
import type { Activities } from './activities.ts'
import type { Adviser } from './advisers.ts'
import type { CheckSlots } from './check-slots.ts'
import { type Decision, runIdIn, type TaskAtWork, taskRunning, whileRunning } from './rules/decision.ts'
import { post } from './rules/posts.ts'
import { LANE_LOST } from './rules/replies.ts'
import type { RunBook } from './run-book.ts'

export interface Workshop {
  book: RunBook
  lanes: LanePool
  dataFolder: string
  artifactsFolder: string
  /** The workbench's parts add themselves. */
  advisers: Adviser[]
  activities: Activities
  checkSlots: CheckSlots
  /** Keeps a person's command from falling between the move of a branch and its record. */
  undisturbed: LimitFunction
  settings: () => Settings
  linkTo: (dsh: DshName) => DshLink
  startDemo: () => Promise<void>
  repositoryOf: (run: Run) => Promise<Repository>
}

/** DSH went away under a step. The step is begun again, and waits for DSH to return. */
export class DshWentAway extends Error {}

// A DSH that is shutting down fails calls and kills commands a moment before its socket closes.
const LAST_BREATH_MS = 1000

/** One go at something that a run needs done. It reads the run afresh each time, since the run changes meanwhile. */
export class Step {
  readonly shop: Workshop
  readonly signal: AbortSignal
  readonly #runId: string

  constructor(shop: Workshop, runId: string, signal: AbortSignal) {
    this.shop = shop
    this.#runId = runId
    this.signal = signal
  }

  get run(): Run {
    return this.shop.book.get(this.#runId)
  }

  readonly outputOf = (check: string): string => this.shop.book.store.output(check) ?? ''

  /** What readies a lane on top of the plan's own commands. */
  get ownPreparation(): string[] {
    return []
  }

  decide(decision: Decision): void {
    this.shop.book.decide(this.#runId, decision)
  }

  repository(): Promise<Repository> {
    return this.shop.repositoryOf(this.run)
  }

  async leaseLane(commit: string, wanted?: string): Promise<Lease> {
    return this.shop.lanes.lease(await this.repository(), commit, { wanted, signal: this.signal })
  }

  async withDsh<Result>(use: (host: DshHost) => Promise<Result>): Promise<Result> {
    const host = await this.shop.linkTo(this.run.dsh).whenConnected(this.signal)
    this.signal.throwIfAborted()
    try {
      return await use(host)
    } catch (error) {
      if (!this.signal.aborted) await assertAlive(host)
      throw error
    }
  }

  /** Shows what the run as a whole is doing. */
  show(activity?: Activity): void {
    this.shop.activities.set(this.#runId, WHOLE_RUN, activity)
  }
}

export async function assertAlive(host: DshHost): Promise<void> {
  await sleep(LAST_BREATH_MS, undefined, { signal: host.gone }).catch(() => {
    throw new DshWentAway()
  })
}

export class AttemptStep extends Step {
  readonly attempt: string

  constructor(shop: Workshop, attempt: string, signal: AbortSignal) {
    super(shop, runIdIn(attempt), signal)
    this.attempt = attempt
  }

  /** With this step's attempt as its own, even once the task has gone on to another. */
  get task(): TaskAtWork {
    const atWork = taskRunning(this.run, this.attempt)
    if (atWork) return atWork
    const { task, attempt } = required(findAttempt(this.run, this.attempt), `attempt ${this.attempt}`)
    return { ...task, attempt }
  }

  override get ownPreparation(): string[] {
    return this.shop.advisers.flatMap((adviser) => adviser.preparation?.(this.run, this.task) ?? [])
  }

  get isRunning(): boolean {
    return taskRunning(this.run, this.attempt) !== undefined
  }

  /** Dropped if the attempt is no longer running. */
  record(fact: RunFact): void {
    this.decide(whileRunning(this.attempt, () => [fact]))
  }

  /** Returns once none of its tools is running. A DSH that is away runs none. */
  async stopMember(): Promise<void> {
    const link = this.shop.linkTo(this.run.dsh)
    await link.search()
    const { host } = link
    // A line can close while DSH lives on, with the member still at work.
    await host?.bridge.interrupt(this.attempt).catch(() => (host.gone.aborted ? this.stopMember() : undefined))
  }

  /** If its files are gone for good, the member is told before anything more of its can land. */
  async lane(): Promise<Lane> {
    const { lane: root } = required(this.task.attempt.seat, 'a seat')
    const repository = await this.repository()
    const lane = Lane.at(root) ?? (await Lane.recover(repository, root))
    if (lane) return lane
    if (!pendingHandIn(this.task)?.work)
      this.decide(whileRunning(this.attempt, (task, run) => post(run, task, 'revision', LANE_LOST)))
    return Lane.open(repository, root, this.run.head)
  }

  override show(activity?: Activity): void {
    const { task } = this
    const current = frontierOf(this.run).find(task.id)?.attempt?.id ?? this.attempt
    if (current === this.attempt) this.shop.activities.set(this.run.id, task.id, activity)
  }
}
