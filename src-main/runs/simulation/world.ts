// All that outlives the processes of a simulation, and the facts that the engine's account is held against.
import Database from 'better-sqlite3'
import type { Run } from '#shared/run/run.ts'
import { type Settings, settingsSchema } from '#shared/settings.ts'
import { MIGRATIONS } from '../../store/migrations.ts'
import { RunStore } from '../../store/run-store.ts'
import { newRun } from '../rules/staging.ts'
import { Dice } from './dice.ts'
import { randomPlan } from './plans.ts'
import { type Files, MAIN, Repository, withLine } from './repository.ts'
import { Scheduler } from './scheduler.ts'
import { WORKSPACE } from './stand-ins.ts'

export class World implements Disposable {
  readonly dice: Dice
  readonly scheduler: Scheduler
  readonly settings: Settings
  readonly repository = new Repository()
  readonly store: RunStore
  /** As the engine last announced it. */
  run: Run
  /** The checks that really passed, on the files that they really saw. */
  readonly passes: { command: string; commit: string; files: Files; pristine: boolean }[] = []
  /** By attempt, the lines that were written for it. No two are alike, and nobody removes one. */
  readonly work = new Map<string, string[]>()
  /** The members' commands that have run since the last look. */
  readonly commands: { attempt: string; lane: string }[] = []
  readonly #database = new Database(':memory:')
  #ids = 0

  constructor(seed: number) {
    this.dice = new Dice(seed)
    this.scheduler = new Scheduler(this.dice)
    this.settings = settingsSchema.parse({
      idleMinutes: 2,
      stuckMinutes: 4,
      mostRounds: 2,
      taskCalls: this.dice.pick([6, 300, 300]),
      membersAtOnce: this.dice.pick([2, 8, 8]),
      checksAtOnce: this.dice.pick([1, 8]),
    })
    for (const migration of MIGRATIONS) this.#database.exec(migration)
    this.store = new RunStore(this.#database)
    const base = { branch: 'main', commit: this.repository.tip(MAIN).id }
    this.run = newRun(randomPlan(this.dice), {
      id: 'r',
      dsh: 'user',
      workspace: WORKSPACE.root,
      repository: '/project/.git',
      base,
      now: 0,
    })
  }

  newId(kind: string): string {
    return `${kind}-${++this.#ids}`
  }

  addWork(attempt: string, root: string, path: string): void {
    const [lane, line] = [this.repository.lane(root), this.newId('work')]
    lane.files = withLine(lane.files, path, line)
    this.work.set(attempt, [...(this.work.get(attempt) ?? []), line])
  }

  /** SQLite itself refuses every write while the disk is full. */
  setDiskFull(isFull: boolean): void {
    this.#database.pragma(`query_only = ${isFull}`)
  }

  [Symbol.dispose](): void {
    this.#database.close()
  }
}
