// The workbench's records. Each version goes into a journal, which is what an edit on an old revision is merged against.
import { randomBytes } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import type * as z from 'zod'
import { describeIssue } from '#shared/api/issues.ts'
import { message } from '#shared/i18n/message.ts'
import { pathText } from '#shared/plan/fault.ts'
import { Refusal } from '#shared/problem.ts'
import {
  type Fields,
  type NewFields,
  RECORD_KINDS,
  type RecordChange,
  type RecordKind,
  type Stamp,
  type Stored,
} from '#shared/workbench/records.ts'
import type { Database } from './database.ts'

type Loose = Record<string, unknown>

/** Throws a `Refusal` to stop a change. No `next`: a deletion. No `previous`: a new record. */
export type Guard<Kind extends RecordKind> = (
  next: Stored<Kind> | undefined,
  previous: Stored<Kind> | undefined,
) => void

export class Records extends EventEmitter<{ change: [RecordChange] }> {
  readonly #database: Database
  readonly #now: () => number
  readonly #loaded = new Map<RecordKind, Map<string, Stamp>>()
  readonly #guards: { kind: RecordKind; guard: Guard<never> }[] = []
  #untold?: RecordChange[]

  constructor(database: Database, now: () => number) {
    super()
    this.setMaxListeners(0)
    this.#database = database
    this.#now = now
  }

  guard<Kind extends RecordKind>(kind: Kind, guard: Guard<Kind>): void {
    this.#guards.push({ kind, guard })
  }

  /** Oldest first. */
  all<Kind extends RecordKind>(kind: Kind): Stored<Kind>[] {
    return [...this.#of(kind).values()]
  }

  find<Kind extends RecordKind>(kind: Kind, id: string): Stored<Kind> | undefined {
    return this.#of(kind).get(id)
  }

  get<Kind extends RecordKind>(kind: Kind, id: string): Stored<Kind> {
    const record = this.find(kind, id)
    if (!record) throw new Refusal('input', message('records.gone'))
    return record
  }

  /** With an `id` of the caller's, a repeat gives the record that is there. */
  create<Kind extends RecordKind>(
    kind: Kind,
    fields: NewFields<Kind>,
    id = randomBytes(6).toString('hex'),
  ): Stored<Kind> {
    const now = this.#now()
    const stamp = { id, revision: this.#lastRevision(kind, id) + 1, createdAt: now, updatedAt: now }
    return this.find(kind, id) ?? this.#put(kind, stamp, fields)
  }

  /** With the `revision` that it was made on, it is refused if one of its fields has been changed otherwise since. */
  update<Kind extends RecordKind>(
    kind: Kind,
    id: string,
    changes: Partial<NewFields<Kind>>,
    revision?: number,
  ): Stored<Kind> {
    const current = this.get(kind, id)
    const [now, base]: Loose[] = [current, this.#versionOf(kind, current, revision)]
    const edits = Object.entries(changes).filter(([key, value]) => !isDeepStrictEqual(value, now?.[key]))
    const fields = edits.map(([key]) => key).filter((key) => !isDeepStrictEqual(base?.[key], now?.[key]))
    if (fields.length > 0) throw new Refusal('input', message('records.clash', { fields }))
    if (edits.length === 0) return current
    const stamp = { id, revision: current.revision + 1, createdAt: current.createdAt, updatedAt: this.#now() }
    return this.#put(kind, stamp, { ...current, ...changes })
  }

  delete(kind: RecordKind, id: string, revision?: number): void {
    const current = this.find(kind, id)
    if (!current) return
    if (current.revision !== (revision ?? current.revision)) throw new Refusal('input', message('records.changed'))
    this.#write({ type: 'record', kind, id }, current.revision + 1)
  }

  /** All of its changes are kept, or none, and nobody hears of them before. */
  together<Result>(change: () => Result): Result {
    if (this.#untold) return change()
    const untold: RecordChange[] = (this.#untold = [])
    let result: Result
    try {
      result = this.#database.transaction(change)()
    } catch (error) {
      for (const { kind } of untold) this.#loaded.delete(kind)
      throw error
    } finally {
      this.#untold = undefined
    }
    for (const one of untold) this.emit('change', one)
    return result
  }

  /** After the tables have been changed from outside this class. */
  reload(): void {
    this.#loaded.clear()
  }

  #put<Kind extends RecordKind>(kind: Kind, stamp: Stamp, fields: unknown): Stored<Kind> {
    const record = { ...parse(kind, fields), ...stamp }
    this.#write({ type: 'record', kind, id: stamp.id, record }, stamp.revision)
    return record
  }

  #write(change: RecordChange, revision: number): void {
    const { kind, id, record } = change
    this.together(() => {
      for (const one of this.#guards) if (one.kind === kind) one.guard(record as never, this.find(kind, id) as never)
      const value = record ? JSON.stringify(record) : null
      const run = (sql: string, ...values: unknown[]): unknown => this.#database.prepare(sql).run(...values)
      run('INSERT INTO record_journal VALUES (?, ?, ?, ?, ?)', kind, id, revision, this.#now(), value)
      if (record)
        run('INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value', kind, id, value)
      else run('DELETE FROM records WHERE kind = ? AND id = ?', kind, id)
      this.#untold?.push(change)
      if (record) this.#of(kind).set(id, record)
      else this.#of(kind).delete(id)
    })
  }

  #of<Kind extends RecordKind>(kind: Kind): Map<string, Stored<Kind>> {
    let records = this.#loaded.get(kind)
    if (!records) {
      const rows = this.#database
        .prepare<[string], string>('SELECT value FROM records WHERE kind = ? ORDER BY rowid')
        .pluck()
        .all(kind)
      records = new Map(rows.map(reviver(kind)).map((record) => [record.id, record]))
      this.#loaded.set(kind, records)
    }
    return records as Map<string, Stored<Kind>>
  }

  #versionOf<Kind extends RecordKind>(kind: Kind, current: Stored<Kind>, revision = current.revision): Stored<Kind> {
    if (revision === current.revision) return current
    const row = this.#database
      .prepare<[string, string, number], string | null>(
        'SELECT value FROM record_journal WHERE kind = ? AND id = ? AND revision = ?',
      )
      .pluck()
      .get(kind, current.id, revision)
    if (!row) throw new Refusal('input', message('records.changed'))
    return reviver(kind)(row)
  }

  /** A deleted record's id may be used again, and its journal goes on. */
  #lastRevision(kind: RecordKind, id: string): number {
    const query = 'SELECT max(revision) FROM record_journal WHERE kind = ? AND id = ?'
    return this.#database.prepare<[string, string], number | null>(query).pluck().get(kind, id) ?? 0
  }
}

const schemaOf = <Kind extends RecordKind>(kind: Kind): z.ZodType<Fields<Kind>> =>
  RECORD_KINDS[kind].schema as z.ZodType as z.ZodType<Fields<Kind>>

function parse<Kind extends RecordKind>(kind: Kind, fields: unknown): Fields<Kind> {
  const result = schemaOf(kind).safeParse(fields)
  if (result.success) return result.data
  throw new Refusal(
    'input',
    result.error.issues.map((issue) => ({
      message: describe(issue),
      place: { path: pathText(issue.path as string[]) },
    })),
  )
}

function describe(issue: z.core.$ZodIssue): ReturnType<typeof message> {
  if (issue.code === 'too_big' && issue.origin !== 'number')
    return message(issue.origin === 'array' ? 'plan.tooMany' : 'plan.tooLong', { most: Number(issue.maximum) })
  const isEmpty = issue.code === 'too_small' && issue.origin === 'string'
  return isEmpty ? message('records.empty') : message('records.invalid', { detail: describeIssue(issue) })
}

/** Fields that a later release added get their defaults. The schema is spared the rows that lack none, which is most of a load's cost. */
function reviver<Kind extends RecordKind>(kind: Kind): (row: string) => Stored<Kind> {
  const shape: Record<string, z.ZodType> = RECORD_KINDS[kind].schema.shape
  const defaulted = Object.keys(shape).filter((key) => shape[key]?.safeParse(undefined).data !== undefined)
  return (row) => {
    const stored = JSON.parse(row) as Stored<Kind>
    // What no longer passes is still read as it was stored.
    return defaulted.every((key) => key in stored) ? stored : { ...stored, ...schemaOf(kind).safeParse(stored).data }
  }
}
