// One seed: a storm in which anything may happen between any two steps, then a calm in which the run must end.
import assert from 'node:assert/strict'
import path from 'node:path'
import { vi } from 'vitest'
import type { RunEvent } from '#shared/run/events.ts'
import { openGates } from '#shared/run/gate.ts'
import { isSettled } from '../rules/holdings.ts'
import { Dsh } from './dsh.ts'
import { SimulatedEngine } from './engine.ts'
import { Invariants } from './invariants.ts'
import { Person } from './person.ts'
import { standInFor } from './stand-ins.ts'
import { World } from './world.ts'

const LONGEST_STORM = 500
const LONGEST_CALM = 5000
/** Longer than any backoff, so a run that is quiet for this long with no gate open has stalled. */
const LONGEST_QUIET_MS = 10 * 60_000

const FAULTS = { 'engine killed': 4, 'DSH killed': 2, 'line dropped': 1, 'disk full': 2, 'clock set back': 1 }

interface Outcome {
  trace: string[]
  reached: Set<string>
  failure?: Error
}

export async function simulate(seed: number): Promise<Outcome> {
  vi.clearAllTimers()
  vi.setSystemTime('2030-01-01')
  using world = new World(seed)
  standInFor(world)
  const failure = await new Simulation(world).play().catch((error: Error) => error)
  const { trace, reached } = world.scheduler
  return { trace, reached, failure: failure ?? undefined }
}

class Simulation {
  readonly #world: World
  readonly #person: Person
  readonly #invariants: Invariants
  #engine?: SimulatedEngine
  #dsh?: Dsh
  #isDiskFull = false
  #commandFailure?: Error

  constructor(world: World) {
    this.#world = world
    this.#person = new Person(world)
    this.#invariants = new Invariants(world)
  }

  async play(): Promise<void> {
    const { dice, scheduler } = this.#world
    this.#dsh = new Dsh(this.#world)
    this.#startEngine().book.stage(this.#world.run, [])
    // Seeds differ in temper, since a fault that is always there hides those that need some peace first.
    const odds = { fault: dice.pick([15, 40, 150]), meddling: dice.pick([8, 25, 100]) }
    for (let left = dice.below(LONGEST_STORM); left > 0 && !isSettled(this.#world.run); left--) {
      this.#recover(6)
      await scheduler.settle()
      this.#storm(odds)
      await this.#check()
    }

    scheduler.isStormy = false
    scheduler.trace.push('The faults stop')
    this.#recover(1)
    await this.#check()
    await this.#calm()
    this.#invariants.atTheEnd(this.#person)
  }

  #storm(odds: { fault: number; meddling: number }): void {
    const { dice, scheduler, run } = this.#world
    const api = this.#engine?.api
    // The gap between a branch's move and its record is one step in hundreds, and the likeliest to hide a fault.
    const isInGap = this.#isInGap()
    if (dice.oneIn(isInGap ? 4 : odds.fault)) return this.#breakSomething(isInGap)
    if (api && dice.oneIn(isInGap ? 4 : odds.meddling)) return this.#await(this.#person.meddle(api))
    if (api && openGates(run).length > 0 && dice.oneIn(scheduler.isIdle ? 2 : 12))
      return this.#await(this.#person.answerAnyhow(api))
    scheduler.step()
  }

  async #calm(): Promise<void> {
    const world = this.#world
    let lastBusyAt = world.scheduler.now
    for (let left = LONGEST_CALM; !isSettled(world.run); left--) {
      assert(left > 0, 'the run ends once the faults stop')
      assert(world.scheduler.now - lastBusyAt < LONGEST_QUIET_MS, 'the run ends or has an open gate')
      const saysWhy = world.run.paused || openGates(world.run).length > 0
      if (!world.scheduler.isIdle || saysWhy) lastBusyAt = world.scheduler.now
      if (world.scheduler.isIdle && saysWhy && this.#engine) this.#await(this.#person.help(this.#engine.api))
      else world.scheduler.step()
      await this.#check()
    }
  }

  async #check(): Promise<void> {
    await this.#world.scheduler.settle()
    if (this.#commandFailure) throw this.#commandFailure
    this.#invariants.afterStep()
  }

  #await(command: Promise<void> | void): void {
    void command?.catch((error: Error) => (this.#commandFailure = error))
  }

  #isInGap(): boolean {
    const { run, repository } = this.#world
    const [ours, theirs] = [run.branch, run.base.branch].map((name) => repository.refs.get(`refs/heads/${name}`))
    return run.phase === 'active' && (ours !== run.head || (run.delivering && theirs === run.head))
  }

  #breakSomething(isInGap: boolean): void {
    const { dice, scheduler } = this.#world
    const fault = dice.weighted(FAULTS)
    scheduler.note(isInGap && this.#engine ? `${fault} between a move and its record` : fault)
    if (fault === 'disk full') this.#world.setDiskFull((this.#isDiskFull = true))
    if (fault === 'clock set back') scheduler.setClockBack(60 * 60_000)
    if (fault === 'line dropped') this.#engine?.link.line?.close('engine', 'dsh')
    if (fault === 'DSH killed') {
      this.#dsh?.kill()
      this.#dsh = undefined
    }
    if (fault === 'engine killed') {
      this.#engine?.kill()
      this.#engine = undefined
      this.#invariants.afterCrash(this.#person)
      if (scheduler.mishap('engine stayed away', 6)) this.#dsh?.abandonTurns()
    }
  }

  /** Each thing that is broken comes right once in `count` times. */
  #recover(count: number): void {
    const { dice } = this.#world
    if (this.#isDiskFull && dice.oneIn(count)) this.#world.setDiskFull((this.#isDiskFull = false))
    if (!this.#engine && dice.oneIn(count)) this.#startEngine()
    if (!this.#dsh && dice.oneIn(count)) {
      this.#world.scheduler.trace.push('DSH starts')
      this.#dsh = new Dsh(this.#world)
      void this.#engine?.link.search()
    }
  }

  #startEngine(): SimulatedEngine {
    const { scheduler } = this.#world
    scheduler.trace.push('The engine starts')
    this.#engine = new SimulatedEngine(this.#world, () => this.#dsh)
    this.#engine.book.on('unstored', () => scheduler.note('write refused'))
    this.#engine.book.on('change', ({ after, events }) => {
      this.#world.run = after
      for (const event of events) {
        scheduler.reached.add(situationOf(event))
        scheduler.trace.push(`    ${situationOf(event)} ${particularsOf(event)}`)
      }
    })
    return this.#engine
  }
}

function particularsOf(event: RunEvent): string {
  if (event.type === 'attempt.started') return `${event.task}: ${event.attempt} by ${event.member}`
  if (event.type === 'attempt.seated') return `${event.task} in ${path.basename(event.seat.lane)}`
  return 'task' in event && typeof event.task === 'string' ? event.task : ''
}

function situationOf(event: RunEvent): string {
  switch (event.type) {
    case 'gate.opened':
      return `gate: ${event.subject.kind}`
    case 'attempt.cued':
      return `cue: ${event.cue.kind}`
    case 'hand-in.settled':
      return `hand-in ${event.result}${event.objection ? `: ${event.objection.kind}` : ''}`
    case 'task.moved':
      return `task ${event.state}`
    case 'attempt.shelved':
      return event.shelved.ref ? 'work saved to a ref' : event.type
    case 'run.ended':
      return `run ${event.phase}`
    default:
      return event.type
  }
}
