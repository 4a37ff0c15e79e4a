// Runs on disk: their events, and the rows that those events fold to.
import { isDeepStrictEqual } from 'node:util'
import type { RunEvent } from '#shared/run/events.ts'
import { type RunSummary, summarize } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Database } from './database.ts'

export interface RunChange {
  before?: Run
  after: Run
  events: RunEvent[]
  summary: RunSummary
  /** Nothing is left for the engine to do, so it need not be loaded at start. */
  settled: boolean
}

const IS_NO_ERRAND = "coalesce(summary ->> '$.origin.kind', 'card') = 'card'"

/** Nothing outside rests on such a decision, and the engine would make it again. */
function isRepeatable(events: RunEvent[]): boolean {
  // The merge was synced before the branch moved, and the branch tells the rest.
  const isLanding = events[0]?.type === 'run.head-moved' && events[1]?.type === 'hand-in.settled'
  return events.every((event) => {
    if (event.type === 'task.moved') return isLanding || event.state === 'running'
    // Its verdict or its merge is synced before the member hears anything.
    if (event.type === 'hand-in.received') return !event.byPerson
    if (event.type === 'run.head-moved' || event.type === 'hand-in.settled') return isLanding
    return ['attempt.started', 'attempt.metered', 'hand-in.committed'].includes(event.type)
  })
}

/** The revision is left out, since the events tell it. */
function hasSameRow(before: Run, after: Run): boolean {
  const keys = Object.keys({ ...before, ...after }) as (keyof Run)[]
  return keys.every((key) => key === 'tasks' || key === 'revision' || before[key] === after[key])
}

function changedPositions(before: readonly Task[], after: readonly Task[]): number[] {
  const positions: number[] = []
  for (let position = 0; position < after.length; position++)
    if (after[position] !== before[position]) positions.push(position)
  return positions
}

export class RunStore {
  readonly #database: Database
  readonly #write: (change: RunChange) => void

  constructor(database: Database) {
    this.#database = database
    const putRun = database.prepare(
      'INSERT INTO runs VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET settled = excluded.settled, summary = excluded.summary, state = excluded.state',
    )
    const putTask = database.prepare('INSERT OR REPLACE INTO tasks VALUES (?, ?, ?, ?)')
    const addEvent = database.prepare('INSERT INTO events VALUES (?, ?, ?, ?)')
    const dropTasksBut = database.prepare(
      'DELETE FROM tasks WHERE run = ? AND id NOT IN (SELECT value FROM json_each(?))',
    )
    this.#write = database.transaction(({ before, after, events, summary, settled }: RunChange) => {
      const { tasks, ...state } = after
      // The row holds every gate and post, and most decisions are about one task alone.
      const isSame = before && !settled && hasSameRow(before, after) && isDeepStrictEqual(summarize(before), summary)
      if (!isSame) putRun.run(after.id, Number(settled), JSON.stringify(summary), JSON.stringify(state))
      for (const position of changedPositions(before?.tasks ?? [], tasks))
        putTask.run(after.id, tasks[position]?.id, position, JSON.stringify(tasks[position]))
      for (const [index, event] of events.entries()) {
        addEvent.run(after.id, after.revision - events.length + index + 1, event.at, JSON.stringify(event))
        if (event.type === 'plan.revised') dropTasksBut.run(after.id, JSON.stringify(event.revision.order))
      }
    })
  }

  /** One transaction. Only the tasks that changed are written. */
  commit(change: RunChange): void {
    if (change.events.length > 0 && isRepeatable(change.events)) this.#unsynced(() => this.#write(change))
    else this.#write(change)
  }

  load(id: string): Run | undefined {
    const [state] = this.#documents<Omit<Run, 'tasks'>>('SELECT state FROM runs WHERE id = ?', id)
    if (!state) return undefined
    const [revision] = this.#column('SELECT max(revision) FROM events WHERE run = ?', id)
    const tasks = this.#documents<Task>('SELECT state FROM tasks WHERE run = ? ORDER BY position', id)
    return { ...state, revision: Math.max(state.revision, Number(revision)), tasks }
  }

  events(id: string): RunEvent[] {
    return this.#documents('SELECT event FROM events WHERE run = ? ORDER BY revision', id)
  }

  /** Those of these types, oldest first. */
  eventsSince(id: string, time: number, types: RunEvent['type'][]): RunEvent[] {
    const sql = `SELECT event FROM events
      WHERE run = ? AND at > ? AND event ->> 'type' IN (SELECT value FROM json_each(?)) ORDER BY revision`
    return this.#documents(sql, id, time, JSON.stringify(types))
  }

  /** Newest first, without errands. */
  changedSince(time: number): Pick<Run, 'id' | 'revision'>[] {
    const sql = `SELECT id, revision FROM runs CROSS JOIN events
      ON run = id AND revision = (SELECT max(revision) FROM events WHERE run = id)
      WHERE at > ? AND ${IS_NO_ERRAND} ORDER BY runs.rowid DESC`
    return this.#database.prepare<[number], Pick<Run, 'id' | 'revision'>>(sql).all(time)
  }

  /** Newest first, without the errands that have ended. */
  summaries(): RunSummary[] {
    return this.#documents(`SELECT summary FROM runs WHERE NOT settled OR ${IS_NO_ERRAND} ORDER BY rowid DESC`)
  }

  newestId(): string | undefined {
    return this.#column(`SELECT id FROM runs WHERE ${IS_NO_ERRAND} ORDER BY rowid DESC LIMIT 1`)[0]
  }

  unsettledIds(): string[] {
    return this.#column('SELECT id FROM runs WHERE NOT settled ORDER BY rowid')
  }

  /** It is durable once the event that names it is. */
  saveOutput(check: string, output: string): void {
    this.#unsynced(() => this.#database.prepare('INSERT INTO outputs VALUES (?, ?)').run(check, output))
  }

  output(check: string): string | undefined {
    return this.#column('SELECT output FROM outputs WHERE check_id = ?', check)[0]
  }

  /** It outlives a crash of ours. Only a power cut before the next synced write, which covers it, can undo it. */
  #unsynced(write: () => void): void {
    this.#database.exec('PRAGMA synchronous = NORMAL')
    try {
      write()
    } finally {
      this.#database.exec('PRAGMA synchronous = FULL')
    }
  }

  #column(sql: string, ...parameters: (string | number)[]): string[] {
    return this.#database
      .prepare<unknown[], string>(sql)
      .pluck()
      .all(...parameters)
  }

  #documents<Document>(sql: string, ...parameters: (string | number)[]): Document[] {
    return this.#column(sql, ...parameters).map((json) => JSON.parse(json) as Document)
  }
}
