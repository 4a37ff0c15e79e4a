// The index's own database. It holds only copies, so a damaged or outdated one is made again.
import fs from 'node:fs'
import Database from 'better-sqlite3'
import { required } from '#shared/run/lookup.ts'

/** Raise it when the tables change, or what is read from a log: its messages, their positions or their words. */
const FORMAT = 5

const corpus = (name: string): string => `
  CREATE TABLE ${name}_entries (id INTEGER PRIMARY KEY, source INTEGER, position INTEGER, kind TEXT, text INTEGER);
  CREATE INDEX ${name}_by_source ON ${name}_entries (source, position, text);
  CREATE TABLE ${name}_texts (id INTEGER PRIMARY KEY, text TEXT);
  CREATE VIRTUAL TABLE ${name}_words USING fts5 (terms, tags, content = '', contentless_delete = 1);
  CREATE VIRTUAL TABLE ${name}_uses USING fts5vocab (${name}_words, instance);`

const SCHEMA = `
  CREATE TABLE logs (
    key INTEGER PRIMARY KEY, folder TEXT UNIQUE, file TEXT, size INTEGER, updatedAt REAL, offset INTEGER, seal TEXT,
    messages INTEGER, id TEXT, title TEXT, cwd TEXT, parent TEXT, format INTEGER, fault TEXT, damaged INTEGER,
    unknown INTEGER, outline TEXT
  );
  CREATE INDEX logs_by_id ON logs (id);
  CREATE INDEX logs_by_cwd ON logs (cwd);
  CREATE TABLE runs (id TEXT PRIMARY KEY, stamp TEXT, goal TEXT, workspace TEXT);
  CREATE TABLE lanes (lane TEXT PRIMARY KEY, workspace TEXT);
  CREATE TABLE documents (
    key INTEGER PRIMARY KEY, run TEXT, stamp TEXT, task TEXT, artifact TEXT, title TEXT, UNIQUE (run, stamp)
  );
  ${corpus('said')}
  ${corpus('work')}
  PRAGMA user_version = ${FORMAT};`

export class IndexFile implements Disposable {
  readonly #database: Database.Database
  readonly #statements = new Map<string, Database.Statement>()

  private constructor(database: Database.Database) {
    this.#database = database
  }

  static toWrite(file: string): IndexFile {
    const database = openIfCurrent(file) ?? create(file)
    database.pragma('synchronous = NORMAL')
    return new IndexFile(database)
  }

  /** Throws if there is none, or an outdated one. It never waits for the writer. */
  static toRead(file: string): IndexFile {
    return new IndexFile(required(openIfCurrent(file, { fileMustExist: true, timeout: 0 }), 'a current index'))
  }

  sql<Row>(source: string): Database.Statement<unknown[], Row> {
    const statement = this.#statements.get(source) ?? this.#database.prepare(source)
    this.#statements.set(source, statement)
    return statement as Database.Statement<unknown[], Row>
  }

  atomically(write: () => void): void {
    this.#database.transaction(write)()
  }

  [Symbol.dispose](): void {
    this.#database.close()
  }
}

export function isDamage(error: unknown): boolean {
  return error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)
}

export function deleteIndex(file: string): void {
  for (const suffix of ['', '-wal', '-shm']) fs.rmSync(file + suffix, { force: true })
}

function openIfCurrent(file: string, options?: Database.Options): Database.Database | undefined {
  const database = new Database(file, options)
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
