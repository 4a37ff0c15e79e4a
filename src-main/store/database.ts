// Opening the user's database, and the lock that keeps a data folder to one engine.
import fs from 'node:fs'
import path from 'node:path'
import Database from 'better-sqlite3'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { MIGRATIONS } from './migrations.ts'

export type { Database } from 'better-sqlite3'

export const databaseFileIn = (dataFolder: string): string => path.join(dataFolder, 'control-room.db')

/** How many migrations it has had. */
export const formatOf = (database: Database.Database): number =>
  database.pragma('user_version', { simple: true }) as number

export function openDatabase(dataFolder: string, migrations: readonly string[] = MIGRATIONS): Database.Database {
  const file = databaseFileIn(dataFolder)
  const database = new Database(file)
  try {
    const version = formatOf(database)
    if (version > migrations.length) throw new Refusal('failure', message('problem.newerData', { path: dataFolder }))
    database.pragma('journal_mode = WAL')
    database.pragma('synchronous = FULL')
    for (const [index, sql] of [...migrations.entries()].slice(version)) {
      if (index > 0) backUp(database, `${file}.v${index}.backup`)
      database.transaction(() => database.exec(sql).pragma(`user_version = ${index + 1}`))()
    }
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

/** Reads every page and every index. */
export const isSound = (database: Database.Database): boolean =>
  database.pragma('integrity_check(1)', { simple: true }) === 'ok'

/** For reading rows that may be damaged. */
export function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    // A fault of the file or the disk says nothing about the row.
    if (error instanceof Database.SqliteError) throw error
    return undefined
  }
}

export const parseOrNothing = (json: string): unknown => unlessDamaged((): unknown => JSON.parse(json))

export function backUp(database: Database.Database, file: string): void {
  fs.rmSync(file, { force: true })
  database.prepare('VACUUM INTO ?').run(file)
}

/** Undefined if another engine has it. The system frees SQLite's lock when its process dies, so it is never stale. */
export function lockDataFolder(dataFolder: string): { release: () => void } | undefined {
  const lock = new Database(path.join(dataFolder, 'engine.lock'), { timeout: 0 })
  try {
    lock.exec('BEGIN EXCLUSIVE')
    return { release: () => void lock.close() }
  } catch (error) {
    lock.close()
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined
    throw error
  }
}
