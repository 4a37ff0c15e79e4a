// The words of one repository's blobs. A blob never changes, so nothing in here goes out of date.
import fs from 'node:fs'
import path from 'node:path'
import Database from 'better-sqlite3'
import { termsOfFile } from './words.ts'

/** Beginnings of three to five characters, which many words share, are looked up as if they were words. */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS blobs (row INTEGER PRIMARY KEY, id TEXT UNIQUE, isText INTEGER);
  CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5 (
    text, content = '', columnsize = 0, detail = none, tokenize = ascii, prefix = '4 5 6'
  );`

interface KnownBlob {
  row: number
  isText: 0 | 1
}

export class BlobStore {
  readonly #database: Database.Database
  readonly #find: Database.Statement<[string], KnownBlob>
  readonly #addBlob: Database.Statement<[string, number]>
  readonly #addTerms: Database.Statement<[bigint, string]>
  readonly #match: Database.Statement<[string], string>

  constructor(file: string) {
    // As private as the code that it is made from.
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
    const database = (this.#database = new Database(file))
    try {
      database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; ${SCHEMA}`)
      this.#find = database.prepare('SELECT row, isText FROM blobs WHERE id = ?')
      this.#addBlob = database.prepare('INSERT INTO blobs (id, isText) VALUES (?, ?)')
      this.#addTerms = database.prepare('INSERT INTO terms (rowid, text) VALUES (?, ?)')
      // As one value, since each row that leaves SQLite costs more than finding it.
      this.#match = database.prepare<[string], string>('SELECT json_group_array(rowid) FROM terms(?)').pluck()
    } catch (error) {
      database.close()
      throw error
    }
  }

  get size(): number {
    return Number(this.#database.prepare('SELECT max(row) FROM blobs').pluck().get())
  }

  find(blob: string): KnownBlob | undefined {
    return this.#find.get(blob)
  }

  /** A binary has no text. It is noted all the same, so that it is not read again. */
  add(blob: string, text: string | undefined): void {
    const { lastInsertRowid } = this.#addBlob.run(blob, Number(text !== undefined))
    if (text) this.#addTerms.run(BigInt(lastInsertRowid), termsOfFile(text))
  }

  atomically(write: () => void): void {
    this.#database.transaction(write)()
  }

  /** By row: 1 where it matches. */
  rowsMatching(match: string): Uint8Array {
    const marks = new Uint8Array(this.size + 1)
    for (const row of JSON.parse(this.#match.get(match) ?? '[]') as number[]) marks[row] = 1
    return marks
  }

  close(): void {
    this.#database.close()
  }
}
