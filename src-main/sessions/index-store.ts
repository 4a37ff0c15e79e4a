// The index's own database. It holds nothing but what the logs do, so a damaged or outdated one is made again.
import fs from 'node:fs'
import Database from 'better-sqlite3'
import type { ConversationMessage } from '#shared/conversation.ts'
import type { SearchHit, SessionSummary } from '#shared/sessions.ts'
import type { FoundLog } from './scan.ts'
import { termsOf } from './terms.ts'

const FORMAT = 1
const SCHEMA = `
  CREATE TABLE logs (
    folder TEXT PRIMARY KEY, file TEXT, size INTEGER, updatedAt REAL, offset INTEGER, seal TEXT, messages INTEGER,
    id TEXT, title TEXT, cwd TEXT, parent TEXT, format INTEGER, fault TEXT, key INTEGER UNIQUE
  );
  CREATE INDEX logs_by_id ON logs (id);
  CREATE INDEX logs_by_parent ON logs (parent);
  CREATE INDEX logs_by_time ON logs (updatedAt);
  CREATE TABLE messages (id INTEGER PRIMARY KEY, log INTEGER, position INTEGER, kind TEXT, text TEXT);
  CREATE INDEX messages_by_log ON messages (log, position);
  CREATE VIRTUAL TABLE words USING fts5 (terms, content = '', contentless_delete = 1);
  PRAGMA user_version = ${FORMAT};`

/** A message's id is its second and a serial number, so FTS5 gives the newest matches first without sorting them all. */
const IDS_A_SECOND = 2 ** 20
const LAST_SECOND = 2 ** 32

export interface IndexedLog extends FoundLog, SessionSummary {
  key: number
  format: number
  /** How far the file has been read, and a hash of the bytes just before there. */
  offset: number
  seal: string
  messages: number
}

export type Match = Omit<SearchHit, 'snippet' | 'match'> & { id: number }

export class IndexStore {
  readonly #database: Database.Database
  readonly #statements = new Map<string, Database.Statement>()

  constructor(file: string) {
    this.#database = openIfCurrent(file) ?? create(file)
    this.#database.pragma('synchronous = NORMAL')
  }

  stamps(): Map<string, FoundLog> {
    const logs = this.#sql('SELECT folder, file, size, updatedAt FROM logs').all() as FoundLog[]
    return new Map(logs.map((log) => [log.folder, log]))
  }

  logIn(folder: string): IndexedLog | undefined {
    return this.#sql('SELECT * FROM logs WHERE folder = ?').get(folder) as IndexedLog | undefined
  }

  logOf(session: string): IndexedLog | undefined {
    return this.#sql('SELECT * FROM logs WHERE id = ?').get(session) as IndexedLog | undefined
  }

  nextKey(): number {
    return this.#sql('SELECT coalesce(max(key), 0) + 1 FROM logs').pluck().get() as number
  }

  put(log: IndexedLog): void {
    this.#sql(
      `REPLACE INTO logs VALUES
       (:folder, :file, :size, :updatedAt, :offset, :seal, :messages, :id, :title, :cwd, :parent, :format, :fault, :key)`,
    ).run(log)
  }

  add(log: IndexedLog, from: number, messages: ConversationMessage[]): void {
    this.#database.transaction(() => {
      for (const [index, { kind, text, at = log.updatedAt }] of messages.entries()) {
        const id = this.#nextId(at)
        this.#sql('INSERT INTO messages VALUES (?, ?, ?, ?, ?)').run(id, log.key, from + index, kind, text)
        this.#sql('INSERT INTO words (rowid, terms) VALUES (?, ?)').run(BigInt(id), termsOf(text))
      }
    })()
  }

  /** Drops the log's messages from that position on. */
  cut({ key }: IndexedLog, position: number): void {
    const rest = 'FROM messages WHERE log = ? AND position >= ?'
    this.#database.transaction(() => {
      this.#sql(`DELETE FROM words WHERE rowid IN (SELECT id ${rest})`).run(key, position)
      this.#sql(`DELETE ${rest}`).run(key, position)
    })()
  }

  remove(folder: string): void {
    const log = this.logIn(folder)
    if (log) this.cut(log, 0)
    this.#sql('DELETE FROM logs WHERE folder = ?').run(folder)
  }

  /** The newest `count` sessions whose parent is not known, and whatever descends from them. */
  families(count: number): SessionSummary[] {
    return this.#sql(
      `WITH RECURSIVE family (key, id) AS (
         SELECT * FROM (
           SELECT key, id FROM logs AS one WHERE NOT EXISTS (SELECT 1 FROM logs WHERE id = one.parent)
           ORDER BY updatedAt DESC LIMIT ?
         )
         UNION SELECT logs.key, logs.id FROM logs JOIN family ON logs.parent = family.id
       )
       SELECT logs.id, title, cwd, parent, updatedAt, fault FROM family JOIN logs USING (key) ORDER BY updatedAt DESC`,
    ).all(count) as SessionSummary[]
  }

  count(): { all: number; faulty: number } {
    return this.#sql('SELECT count(*) AS "all", count(fault) AS faulty FROM logs').get() as {
      all: number
      faulty: number
    }
  }

  /** Newest first. */
  matches(match: string): IterableIterator<Match> {
    return this.#sql(
      `SELECT messages.id, logs.id AS session, title, position, kind, messages.id / ${IDS_A_SECOND} * 1000 AS at
       FROM words JOIN messages ON messages.id = words.rowid JOIN logs ON logs.key = log
       WHERE words MATCH ? ORDER BY words.rowid DESC`,
    ).iterate(match) as IterableIterator<Match>
  }

  textOf(message: number): string {
    return this.#sql('SELECT text FROM messages WHERE id = ?').pluck().get(message) as string
  }

  close(): void {
    this.#database.close()
  }

  #nextId(at: number): number {
    const first = Math.min(Math.max(0, Math.floor(at / 1000)), LAST_SECOND) * IDS_A_SECOND
    const taken = this.#sql('SELECT max(id) FROM messages WHERE id >= ? AND id < ?').pluck()
    return ((taken.get(first, first + IDS_A_SECOND) as number | null) ?? first) + 1
  }

  #sql(source: string): Database.Statement {
    const statement = this.#statements.get(source) ?? this.#database.prepare(source)
    this.#statements.set(source, statement)
    return statement
  }
}

export function isDamage(error: unknown): boolean {
  return error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)
}

export function deleteIndex(file: string): void {
  for (const suffix of ['', '-wal', '-shm']) fs.rmSync(file + suffix, { force: true })
}

function openIfCurrent(file: string): Database.Database | undefined {
  const database = new Database(file)
  let isCurrent = false
  try {
    isCurrent = database.pragma('user_version', { simple: true }) === FORMAT
    return isCurrent ? database : undefined
  } finally {
    if (!isCurrent) database.close()
  }
}

function create(file: string): Database.Database {
  deleteIndex(file)
  // As private as the logs that it copies.
  fs.writeFileSync(file, '', { mode: 0o600 })
  const database = new Database(file)
  database.pragma('journal_mode = WAL')
  return database.exec(SCHEMA)
}
