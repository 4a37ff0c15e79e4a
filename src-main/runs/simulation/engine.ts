// One life of the real engine: its book, driver, watch and handlers, joined as `Engine` joins them.
import { EventEmitter, once } from 'node:events'
import pLimit from 'p-limit'
import type { EngineCalls } from '#shared/bridge-protocol.ts'
import { createTranslator } from '#shared/i18n/translate.ts'
import type { DshHost, DshLink } from '../../dsh/link.ts'
import type { Engine } from '../../engine/engine.ts'
import { runHandlers } from '../../engine/run-handlers.ts'
import { LanePool } from '../../lanes/pool.ts'
import { Activities } from '../activities.ts'
import { CheckSlots } from '../check-slots.ts'
import { Driver } from '../driver.ts'
import { memberCalls } from '../members/calls.ts'
import { followChange, releaseLeftovers } from '../members/sessions.ts'
import { lanesHeldBy } from '../rules/holdings.ts'
import { RunBook } from '../run-book.ts'
import type { Workshop } from '../step.ts'
import { unopenedSessions } from '../steps/seat.ts'
import { Watch } from '../watch.ts'
import type { Dsh } from './dsh.ts'
import type { Line } from './line.ts'
import { WORKSPACE } from './stand-ins.ts'
import type { World } from './world.ts'

const { say } = createTranslator('en')

export class SimulatedEngine {
  readonly book: RunBook
  readonly api: ReturnType<typeof runHandlers>
  readonly link: Link
  readonly #world: World

  constructor(world: World, findDsh: () => Dsh | undefined) {
    const { settings } = world
    const book = new RunBook(world.store, () => ({ now: Date.now(), settings, say }))
    const shop: Workshop = {
      book,
      settings: () => settings,
      lanes: new LanePool('/data/lanes', () => new Set(book.unsettled().flatMap(lanesHeldBy))),
      dataFolder: '/data',
      advisers: [],
      artifactsFolder: '/data/artifacts',
      activities: new Activities(() => {}),
      checkSlots: new CheckSlots(() => settings.checksAtOnce),
      undisturbed: pLimit(1),
      linkTo: () => this.link as unknown as DshLink,
      startDemo: async () => {},
      repositoryOf: async () => WORKSPACE,
    }
    const driver = new Driver(shop)
    const watch = new Watch(book, (run) => driver.isDriven(run.id) && this.link.host !== undefined)
    const { signal } = new AbortController()
    const calls = memberCalls(shop, { whenDriven: (run) => driver.whenDriven(run), watch, signal })
    this.#world = world
    this.book = book
    this.api = runHandlers({ shop, planRules: async () => ({}) } as unknown as Engine)
    this.link = new Link(world, findDsh, calls).on('change', () => {
      if (this.link.host) releaseLeftovers(book, this.link.host)
      driver.wake()
    })
    book.on('change', (change) => this.link.host && followChange(book, change, this.link.host))
    driver.drive()
    void this.link.search()
  }

  /** Nothing of it runs again, since nothing that it waits for will come. */
  kill(): void {
    this.#world.scheduler.kill('engine')
    this.link.line?.close('dsh')
    unopenedSessions.clear()
  }
}

class Link extends EventEmitter<{ change: [] }> implements Pick<DshLink, 'home' | 'host' | 'search' | 'whenConnected'> {
  readonly home = '/dsh'
  host?: DshHost
  line?: Line
  readonly #world: World
  readonly #findDsh: () => Dsh | undefined
  readonly #calls: EngineCalls

  constructor(world: World, findDsh: () => Dsh | undefined, calls: EngineCalls) {
    super()
    this.setMaxListeners(0)
    this.#world = world
    this.#findDsh = findDsh
    this.#calls = calls
  }

  async search(): Promise<void> {
    if (!this.host) await this.#world.scheduler.wait('engine', 'look for DSH')
    const dsh = this.#findDsh()
    if (this.host || !dsh) return
    const { line, bridge } = dsh.connect(this.#calls)
    const heldAttempts = [...dsh.sessions.values()].map(({ spec }) => spec.attempt)
    this.line = line
    this.host = { bridge, heldAttempts, gone: line.gone } as DshHost
    line.gone.addEventListener('abort', () => {
      this.host = undefined
      this.emit('change')
      void this.search()
    })
    this.emit('change')
  }

  async whenConnected(signal: AbortSignal): Promise<DshHost> {
    await this.search()
    while (!this.host) await once(this, 'change', { signal })
    return this.host
  }
}
