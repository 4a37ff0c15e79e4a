// A library for tests, with no engine around it.
import Database from 'better-sqlite3'
import { MIGRATIONS } from '../../store/migrations.ts'
import { Records } from '../../store/records.ts'
import { guardEntries } from './guard.ts'

export function emptyLibrary(): Records {
  let now = 0
  const records = new Records(new Database(':memory:').exec(MIGRATIONS.join('')), () => ++now)
  guardEntries(records)
  return records
}
