// Compares the runs with the world and does what is missing. Starting up is the same, so recovery is no special case.
import { EventEmitter, once } from 'node:events'
import { Lull } from '#shared/lull.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { frontierOf, unshelved } from '#shared/run/frontier.ts'
import { pendingHandIn } from '#shared/run/lookup.ts'
import { isHalted, isUnderWay } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { DshHost } from '../dsh/link.ts'
import { type Job, Jobs } from './jobs.ts'
import { MergeTrain } from './merge-train.ts'
import { Reserve } from './reserve.ts'
import { failAttempt, startTasks } from './rules/attempts.ts'
import type { Decision } from './rules/decision.ts'
import { haltOnError, isFinishing } from './rules/finishing.ts'
import { outlookOf } from './rules/outlook.ts'
import { hasMail } from './rules/posts.ts'
import { Unstored } from './run-book.ts'
import { AttemptStep, DshWentAway, Step, type Workshop } from './step.ts'
import { finishRun } from './steps/finish.ts'
import { landHandIn } from './steps/land.ts'
import { seatAttempt } from './steps/seat.ts'
import { shelveAttempt } from './steps/shelve.ts'
import { takeTurn } from './steps/turn.ts'

const STORAGE_RETRY_MS = 3000

export class Driver {
  readonly #shop: Workshop
  readonly #jobs = new Jobs(() => this.wake())
  readonly #requests = new Set<{ run?: string }>()
  readonly #requested = new EventEmitter().setMaxListeners(0)
  readonly #trains = new Map<string, MergeTrain>()
  readonly #reserves = new Map<string, Reserve>()
  readonly #lull = new Lull()
  #suspension?: NodeJS.Timeout
  #awake = false
  #stopped = false

  constructor(shop: Workshop) {
    this.#shop = shop
    shop.book.on('change', ({ after, settled }) => {
      if (settled) this.#forget(after.id)
      this.#lull.stir()
      shop.lanes.noteRunsChanged()
      this.wake()
    })
    shop.book.on('unstored', () => this.#suspend())
    this.wake()
  }

  /** Drives the run, or every run, until the returned function is called. */
  drive(run?: string): () => void {
    const request = { run }
    this.#requests.add(request)
    this.#requested.emit('request')
    this.wake()
    return () => {
      this.#requests.delete(request)
      this.wake()
    }
  }

  /** Without a run: whether every run is, as under the app or `serve`. */
  isDriven(run?: string): boolean {
    return (
      !this.#suspension && this.#requests.values().some((request) => request.run === undefined || request.run === run)
    )
  }

  async whenDriven(run?: string): Promise<void> {
    while (!this.isDriven(run)) await once(this.#requested, 'request')
  }

  wake(): void {
    if (this.#awake) return
    this.#awake = true
    queueMicrotask(() => {
      this.#awake = false
      if (!this.#stopped) this.#reconcile()
    })
  }

  /** Members are left as they are, for the next engine to pick up. Resolves once no job is using a lane. */
  async stop(): Promise<void> {
    this.#stopped = true
    clearTimeout(this.#suspension)
    this.#jobs.want([])
    for (const reserve of this.#reserves.values()) reserve.release()
    await this.#jobs.drain((job) => job.resource !== undefined)
    await Promise.all(this.#reserves.values().map((reserve) => reserve.drain()))
  }

  /** Work that cannot be recorded is held, and tried again from the stored state. */
  #suspend(): void {
    this.#suspension ??= setTimeout(() => {
      this.#suspension = undefined
      this.#requested.emit('request')
      this.wake()
    }, STORAGE_RETRY_MS)
    this.wake()
  }

  #reconcile(): void {
    const { book } = this.#shop
    for (const run of book.unsettled()) if (this.#hostFor(run)) book.tryTo(run.id, startTasks(this.#room()))
    this.#jobs.want(this.#suspension ? [] : book.unsettled().flatMap((run) => this.#jobsFor(run)))
    this.#keepReserves()
  }

  /** Undefined unless the run can move now. */
  #hostFor(run: Run): DshHost | undefined {
    return this.isDriven(run.id) && isUnderWay(run) ? this.#shop.linkTo(run.dsh).host : undefined
  }

  /** How many more members may work at once. */
  #room(): number {
    const driven = this.#shop.book.unsettled().filter((run) => this.isDriven(run.id))
    const working = driven.flatMap((run) => frontierOf(run).running)
    return this.#shop.settings().membersAtOnce - working.length
  }

  #keepReserves(): void {
    let room = this.#room()
    for (const run of this.#shop.book.unsettled()) {
      const host = this.#hostFor(run)
      const outlook = host && outlookOf(run, room)
      if (outlook) this.#reserveOf(run.id).keep(outlook, host)
      else this.#reserves.get(run.id)?.release()
      room -= outlook?.spares ?? 0
    }
  }

  #jobsFor(run: Run): Job[] {
    const { shelving, running } = frontierOf(run)
    const jobs = [...new Set([...shelving, ...running])].flatMap((task) => this.#jobsForTask(run, task))
    if (!isUnderWay(run) || !this.isDriven(run.id) || isHalted(run)) return jobs
    const job = (name: string, resource: string | undefined, work: (step: Step) => Promise<void>): Job => ({
      key: `${name} ${run.id} ${run.gates.length} ${run.planRevision}`,
      resource,
      run: (signal) => this.#perform(new Step(this.#shop, run.id, signal), work, haltOnError),
    })
    // The demo's DSH ends with the engine that started it.
    if (run.dsh === 'demo' && !this.#shop.linkTo('demo').host) jobs.push(job('demo', undefined, startDemo))
    if (isFinishing(run) && !run.paused) jobs.push(job('finish', run.id, finishRun))
    return jobs
  }

  #jobsForTask(run: Run, task: Task): Job[] {
    const job = (
      name: string,
      attempt: string,
      usesLane: boolean,
      work: (step: AttemptStep) => Promise<void>,
    ): Job => ({
      key: `${name} ${attempt}`,
      resource: usesLane ? attempt : undefined,
      run: (signal) =>
        this.#perform(new AttemptStep(this.#shop, attempt, signal), work, (detail) => failAttempt(attempt, detail)),
    })
    const shelving = unshelved(task).map(({ id }) => job('shelve', id, true, shelveAttempt))
    // A new attempt is told where the old one's work is, so that is saved first.
    if (!task.attempt || task.state !== 'running' || !this.isDriven(run.id) || shelving.length > 0) return shelving
    const { id, seat, turn } = task.attempt
    if (!seat) return [job('seat', id, true, (step) => seatAttempt(step, this.#reserveOf(run.id)))]
    const jobs = [job(`turn ${turn}`, id, false, takeTurn)]
    const handIn = pendingHandIn(task)
    const land = (step: AttemptStep): Promise<void> => landHandIn(step, this.#trainOf(run.id), this.#reserveOf(run.id))
    // Mail changes the key, which ends the checks of a hand-in that is going back anyway.
    return handIn ? [...jobs, job(`land ${handIn.id} ${hasMail(run, task)}`, id, true, land)] : jobs
  }

  /** Whatever goes wrong in a step ends at a gate, so a run never stalls in silence. */
  async #perform<Kind extends Step>(
    step: Kind,
    work: (step: Kind) => Promise<void>,
    onError: (detail: string) => Decision,
  ): Promise<void> {
    try {
      await work(step)
    } catch (error) {
      if (step.signal.aborted || error instanceof DshWentAway || error instanceof Unstored) return
      const { say } = this.#shop.book.moment()
      this.#shop.book.tryTo(
        step.run.id,
        onError(
          error instanceof Refusal ? error.problems.map(({ message }) => say(message)).join(' ') : errorText(error),
        ),
      )
    } finally {
      if (!this.#stopped) step.show(undefined)
    }
  }

  #trainOf(run: string): MergeTrain {
    const train = this.#trains.get(run) ?? new MergeTrain()
    this.#trains.set(run, train)
    return train
  }

  #reserveOf(run: string): Reserve {
    const reserve = this.#reserves.get(run) ?? new Reserve(this.#shop, run, this.#lull, () => this.wake())
    this.#reserves.set(run, reserve)
    return reserve
  }

  #forget(run: string): void {
    this.#trains.delete(run)
    const reserve = this.#reserves.get(run)
    reserve?.release()
    void reserve?.drain().then(() => this.#reserves.delete(run))
  }
}

async function startDemo(step: Step): Promise<void> {
  await step.shop.startDemo()
  await step.shop.linkTo('demo').whenConnected(step.signal)
}
