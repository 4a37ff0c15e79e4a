// The turns that lasting members have taken. They are counted from the stored runs, so a crash can neither lose nor repeat one.
import type { RunBook } from '../../runs/run-book.ts'
import type { Database } from '../../store/database.ts'

export interface Stint {
  run: string
  /** The member's id, and its name in that run. */
  member: string
  name: string
  turns: number
}

const stintsWhere = (condition: string): string => `
  SELECT runs.id AS run, identity.value AS member, identity.key AS name, sum(attempt.value ->> 'turn') AS turns
  FROM runs, json_each(runs.state, '$.identities') AS identity
  JOIN tasks ON tasks.run = runs.id,
    json_each(json_insert(tasks.state -> 'earlier', '$[#]', tasks.state -> 'attempt')) AS attempt
  WHERE ${condition} AND runs.state ->> '$.origin.kind' IS NOT 'reflection' AND attempt.value ->> 'member' = identity.key
  GROUP BY runs.rowid, identity.key ORDER BY runs.rowid`

export class Turns {
  readonly #database: Database
  readonly #changed = new Set<string>()
  #byRun?: Map<string, Stint[]>

  constructor(database: Database, book: RunBook) {
    this.#database = database
    book.on('change', ({ after }) => this.#byRun && after.identities && this.#changed.add(after.id))
  }

  /** After the tables have been changed from outside the book. */
  forget(): void {
    this.#byRun = undefined
  }

  /** Oldest first. */
  byMember(): Map<string, Stint[]> {
    this.#byRun ??= Map.groupBy(this.#read('TRUE'), ({ run }) => run)
    for (const run of this.#changed) this.#byRun.set(run, this.#read('runs.id = ?', run))
    this.#changed.clear()
    return Map.groupBy([...this.#byRun.values()].flat(), ({ member }) => member)
  }

  #read(condition: string, ...values: string[]): Stint[] {
    return this.#database.prepare<string[], Stint>(stintsWhere(condition)).all(...values)
  }
}

export function totalTurns(stints: readonly Stint[] = []): number {
  return stints.reduce((sum, { turns }) => sum + turns, 0)
}
