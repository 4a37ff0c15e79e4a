// Every mirrored run that one DSH home leads to, kept up to date.
import fs from 'node:fs'
import { sep } from 'node:path'
import { dequal } from 'dequal'
import { MEMBER_SESSION_PREFIX } from '#shared/bridge-protocol.ts'
import type { Mirror, MirroredRun, MirrorList } from '#shared/mirror.ts'
import { lanesFolderOf } from '../paths.ts'
import { keyOf, type Running, sessionsOf, summaryOf } from './board.ts'
import { readBots } from './bots.ts'
import { Followed } from './followed.ts'
import { type Findings, LogScout } from './log-scout.ts'
import { readMirror } from './read-mirror.ts'

/** So that what the newest logs hold is shown while the older ones are still being read. */
const SCOUTING_SLICE_MS = 300

interface MirrorsOptions {
  home: string
  dataFolder: string
  /** Those that the user added. */
  workspaces: () => string[]
  running: () => Running
  /** With the keys of the runs that changed, came or went. */
  onChange: (teams: string[]) => void
}

export class LiveMirrors {
  readonly #options: MirrorsOptions
  readonly #scout: LogScout
  readonly #logs: Followed<Findings>
  readonly #bots: Followed<Mirror>
  readonly #workspaces = new Map<string, Followed<Mirror>>()
  #runs = new Map<string, { run: MirroredRun; live?: string[] }>()
  #rest?: Omit<MirrorList, 'runs'>
  #nextSlice?: Promise<void>
  /** As last heard, without our own members. Null until then. */
  #othersRunning?: string[] | null = null
  #closed = false

  constructor(options: MirrorsOptions) {
    this.#options = options
    this.#scout = new LogScout(options.home, options.dataFolder)
    const lastGood = new Map<string, unknown>()
    this.#bots = new Followed(({ follow }) => readBots(options.home, { follow, lastGood }), this.#announce)
    this.#logs = new Followed(
      async (reading) => {
        const findings = await this.#scout.look({ ...reading, budgetMs: SCOUTING_SLICE_MS })
        if (findings.pending > 0) this.#nextSlice = this.#logs.refresh()
        return findings
      },
      () => this.followWorkspaces(),
    )
    this.followWorkspaces()
  }

  async list(): Promise<MirrorList> {
    await this.#whenRead()
    const runs = [...this.#runs.values()].map(({ run }) => summaryOf(run, this.#options.running()))
    return { runs: runs.toSorted((a, b) => b.updatedAt - a.updatedAt), ...this.#besideRuns() }
  }

  async find(key: string): Promise<MirroredRun | undefined> {
    await this.#whenRead()
    // It may be in a log that has not had its turn yet.
    while (!this.#runs.has(key) && this.#logs.value?.pending && !this.#closed) {
      await this.#nextSlice
      await this.#whenRead()
    }
    return this.#runs.get(key)?.run
  }

  /** Call it when the user's workspaces have changed. */
  followWorkspaces(): void {
    if (this.#closed) return
    const found = (this.#logs.value?.workspaces ?? []).flatMap((folder) => this.#realFolder(folder) ?? [])
    const wanted = new Set([...this.#options.workspaces(), ...found])
    for (const [workspace, followed] of this.#workspaces) {
      if (wanted.delete(workspace)) continue
      followed.close()
      this.#workspaces.delete(workspace)
    }
    for (const workspace of wanted) this.#workspaces.set(workspace, this.#follow(workspace))
    this.#announce()
  }

  /** Call it when the sessions that are running have changed. */
  followRunning(): void {
    const running = this.#options.running()
    const others = running && [...running].filter((session) => !session.startsWith(MEMBER_SESSION_PREFIX))
    if (dequal(others, this.#othersRunning)) return
    this.#othersRunning = others
    for (const folder of this.#scout.foldersOf(new Set(others))) this.#logs.notice(folder)
    this.#announce()
  }

  close(): void {
    this.#closed = true
    for (const followed of [this.#logs, this.#bots, ...this.#workspaces.values()]) followed.close()
  }

  #follow(workspace: string): Followed<Mirror> {
    const lastGood = new Map<string, unknown>()
    return new Followed(async ({ follow }) => {
      const { runs, problems } = await readMirror(workspace, { follow, lastGood })
      return { runs: runs.map((run) => ({ ...run, workspace })), problems }
    }, this.#announce)
  }

  /** A folder that is gone is no loss, and our own lanes hold only copies. */
  #realFolder(folder: string): string | undefined {
    try {
      return folder.startsWith(lanesFolderOf(this.#options.dataFolder) + sep)
        ? undefined
        : fs.realpathSync.native(folder)
    } catch {
      return undefined
    }
  }

  async #whenRead(): Promise<void> {
    await Promise.all([this.#logs.ready, this.#bots.ready])
    await Promise.all([...this.#workspaces.values()].map(({ ready }) => ready))
  }

  #besideRuns(): Omit<MirrorList, 'runs'> {
    const { home, workspaces } = this.#options
    const added = new Set(workspaces())
    // That a folder which the user never named cannot be read is no news to them.
    const named = [...this.#workspaces].filter(([path, { value }]) => value !== undefined || added.has(path))
    const problems = [[home, this.#bots] as const, ...named].flatMap(([path, followed]) =>
      [...followed.problems, ...(followed.value?.problems ?? [])].map((message) => ({ path, message })),
    )
    return {
      problems: [...this.#logs.problems.map((message) => ({ path: home, message })), ...problems],
      pending: this.#logs.value?.pending ?? 0,
    }
  }

  readonly #announce = (): void => {
    const [before, restBefore, running] = [this.#runs, this.#rest, this.#options.running()]
    const fromFiles = [this.#bots, ...this.#workspaces.values()].flatMap(({ value }) => value?.runs ?? [])
    this.#runs = new Map(
      [...fromFiles, ...(this.#logs.value?.teams ?? [])].map((run) => [
        keyOf(run),
        { run, live: running && sessionsOf(run).filter((session) => running.has(session)) },
      ]),
    )
    this.#rest = this.#besideRuns()
    const keys = new Set([...before.keys(), ...this.#runs.keys()])
    const changed = [...keys].filter((key) => !dequal(before.get(key), this.#runs.get(key)))
    if (changed.length > 0 || !dequal(restBefore, this.#rest)) this.#options.onChange(changed)
  }
}
