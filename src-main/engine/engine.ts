// Puts the engine's parts together. Whoever constructs it must hold the data folder's lock.
import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import pLimit from 'p-limit'
import type { Change } from '#shared/api/api.ts'
import type { DshName } from '#shared/dsh.ts'
import { createTranslator, resolveLanguage, type Translator } from '#shared/i18n/translate.ts'
import type { PlanRules } from '#shared/plan/check.ts'
import type { Run } from '#shared/run/run.ts'
import { type Settings, sizeLimits } from '#shared/settings.ts'
import { Conversations } from '../conversations/conversations.ts'
import { openRepository, type Repository } from '../git/repository.ts'
import { LanePool } from '../lanes/pool.ts'
import { lanesFolderOf } from '../paths.ts'
import { Activities } from '../runs/activities.ts'
import { removeCopies } from '../runs/attachments.ts'
import { CheckSlots } from '../runs/check-slots.ts'
import { Driver } from '../runs/driver.ts'
import { memberCalls } from '../runs/members/calls.ts'
import { followChange, releaseLeftovers } from '../runs/members/sessions.ts'
import { lanesHeldBy } from '../runs/rules/holdings.ts'
import { RunBook } from '../runs/run-book.ts'
import type { Workshop } from '../runs/step.ts'
import { Watch } from '../runs/watch.ts'
import { SessionIndex } from '../sessions/session-index.ts'
import { type Database, openDatabase } from '../store/database.ts'
import { Drafts } from '../store/drafts.ts'
import { Preferences } from '../store/preferences.ts'
import { Records } from '../store/records.ts'
import { RunStore } from '../store/run-store.ts'
import { systemLocale } from '../system-locale.ts'
import { openWorkbench, type Workbench } from '../workbench/open.ts'
import { Dshs } from './dshs.ts'
import { Storage } from './storage.ts'
import { teamCalls } from './team-command.ts'

export class Engine extends EventEmitter<{ change: [Change] }> {
  readonly preferences: Preferences
  readonly drafts: Drafts
  readonly shop: Workshop
  readonly driver: Driver
  readonly dshs: Dshs
  readonly conversations = new Conversations()
  readonly sessions: SessionIndex
  readonly storage: Storage
  readonly records: Records
  readonly workbench: Workbench
  readonly database: Database
  readonly #watch: Watch
  readonly #stopping = new AbortController()
  readonly #repositories = new Map<string, Repository>()

  constructor(dataFolder: string) {
    super()
    this.setMaxListeners(0)
    this.database = openDatabase(dataFolder)
    this.preferences = new Preferences(this.database)
    this.drafts = new Drafts(this.database)
    const settings = (): Settings => this.preferences.settings
    const book = new RunBook(new RunStore(this.database), () => ({
      now: Date.now(),
      settings: settings(),
      say: (text) => this.translator().say(text),
    }))
    this.shop = {
      book,
      settings,
      lanes: new LanePool(lanesFolderOf(dataFolder), () => new Set(book.unsettled().flatMap(lanesHeldBy))),
      dataFolder,
      artifactsFolder: path.join(dataFolder, 'artifacts'),
      advisers: [],
      activities: new Activities(this.publish),
      checkSlots: new CheckSlots(() => settings().checksAtOnce),
      undisturbed: pLimit(1),
      linkTo: (dsh) => this.dshs.linkTo(dsh),
      startDemo: async () => void (await this.dshs.startDemo()),
      repositoryOf: (run) => this.#repositoryOf(run),
    }
    this.driver = new Driver(this.shop)
    this.#watch = new Watch(book, (run) => this.driver.isDriven(run.id) && this.dshs.linkTo(run.dsh).host !== undefined)
    this.storage = new Storage(this.database, dataFolder, book, this.publish)
    this.dshs = new Dshs({
      dataFolder,
      settings,
      publish: this.publish,
      calls: {
        ...teamCalls(this),
        ...memberCalls(this.shop, {
          whenDriven: (run) => this.driver.whenDriven(run),
          watch: this.#watch,
          signal: this.#stopping.signal,
        }),
      },
      onLinkChange: ({ host }) => {
        if (host) releaseLeftovers(book, host)
        this.driver.wake()
      },
    })
    this.sessions = new SessionIndex(dataFolder, () => this.dshs.linkTo('user').home, this.stopping)
    book.on('change', (change) => {
      const { before, after, summary, events } = change
      this.publish({ type: 'run', summary, from: before?.revision ?? 0, events })
      const { host } = this.dshs.linkTo(after.dsh)
      if (host) followChange(book, change, host)
      if (events.some(({ type }) => type === 'run.ended')) removeCopies(this.shop.artifactsFolder, after)
    })
    this.records = new Records(this.database, Date.now).on('change', this.publish)
    this.workbench = openWorkbench(this)
  }

  get stopping(): AbortSignal {
    return this.#stopping.signal
  }

  readonly publish = (change: Change): void => void this.emit('change', change)

  announceWorkspaces(): void {
    this.publish({ type: 'workspaces', workspaces: this.preferences.workspaces() })
  }

  translator(): Translator {
    return createTranslator(resolveLanguage(this.preferences.settings.language, systemLocale()))
  }

  async planRules(dsh: DshName): Promise<PlanRules> {
    const link = this.dshs.linkTo(dsh)
    await link.search()
    const catalogue = await link.host?.bridge.catalogue().catch(() => undefined)
    return { catalogue, limits: sizeLimits(this.preferences.settings) }
  }

  async stop(): Promise<void> {
    this.#watch.stop()
    await this.driver.stop()
    // The links close first, so that the bridge holds what members ask from here on, and asks the next engine.
    const closing = this.dshs.close()
    this.#stopping.abort()
    this.conversations.close()
    await closing
    this.storage.close()
  }

  /** A linked worktree may be removed while its run is still to be delivered. The main one then stands in. */
  async #repositoryOf({ id, workspace, repository: commonDir }: Run): Promise<Repository> {
    const known = this.#repositories.get(id)
    if (known && fs.existsSync(known.root)) return known
    const isGone = !fs.existsSync(workspace) && fs.existsSync(commonDir)
    const repository = await openRepository(isGone ? path.dirname(commonDir) : workspace)
    this.#repositories.set(id, repository)
    return repository
  }
}
