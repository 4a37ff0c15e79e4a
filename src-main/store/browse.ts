// The database as it is, for a person to look at. Names of tables come from our own list, never from a request.
import fs from 'node:fs'
import path from 'node:path'
import {
  type Cell,
  DIVE_LIMITS,
  type StorageHealth,
  type TableName,
  type TablePage,
  TABLES,
} from '#shared/workbench/deep-dive.ts'
import { backedUpAt } from './backup.ts'
import { type Database, formatOf, parseOrNothing } from './database.ts'

const JSON_COLUMNS = new Set(['value', 'setup', 'summary', 'state', 'event', 'content', 'post'])

const countRows = (database: Database, table: TableName): number =>
  database.prepare<[], number>(`SELECT count(*) FROM ${table}`).pluck().get() ?? 0

export function healthOf(database: Database): StorageHealth {
  const file = database.name
  const sizeOf = (part: string): number => fs.statSync(file + part, { throwIfNoEntry: false })?.size ?? 0
  return {
    file,
    bytes: sizeOf('') + sizeOf('-wal'),
    format: formatOf(database),
    rows: Object.fromEntries(TABLES.map((table) => [table, countRows(database, table)])) as StorageHealth['rows'],
    backedUpAt: backedUpAt(path.dirname(file)),
  }
}

export function pageOf(database: Database, table: TableName, page: number): TablePage {
  const query = database.prepare<[number, number], (string | number | null)[]>(
    `SELECT * FROM ${table} ORDER BY rowid DESC LIMIT ? OFFSET ?`,
  )
  const columns = query.columns().map(({ name }) => name)
  const cellOf = (value: string | number | null, column: number): Cell => {
    const text = String(value ?? '')
    const isBad = value !== null && JSON_COLUMNS.has(columns[column] ?? '') && parseOrNothing(text) === undefined
    return { text: text.slice(0, DIVE_LIMITS.cellLength).toWellFormed(), length: text.length, isBad }
  }
  const rows = query.raw().all(DIVE_LIMITS.page, page * DIVE_LIMITS.page)
  return { columns, rows: rows.map((row) => row.map(cellOf)), total: countRows(database, table) }
}
