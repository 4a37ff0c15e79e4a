// Databases as earlier releases saved them.
import fs from 'node:fs'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { replay } from '#shared/run/fold.ts'
import { summarize } from '#shared/run/progress.ts'
import { planOf } from '#shared/run/revision.ts'
import { RECORD_KINDS } from '#shared/workbench/records.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { PostLog } from '../workbench/rooms/post-log.ts'
import { databaseFileIn, openDatabase } from './database.ts'
import { Drafts } from './drafts.ts'
import { Preferences } from './preferences.ts'
import { compareWithJournals } from './rebuild.ts'
import { Records } from './records.ts'
import { RunStore } from './run-store.ts'

const KINDS_OF_FORMAT_2 = [
  'card',
  'todo',
  'note',
  'cycle',
  'entry',
  'suggestion',
  'room',
  'subscription',
  'member',
  'team',
] as const

function openSaved(name: string) {
  const folder = scratchFolder()
  const sql = fs.readFileSync(new URL(name, import.meta.url), 'utf8')
  new Database(databaseFileIn(folder)).exec(`BEGIN; ${sql} COMMIT`).close()
  const database = openDatabase(folder)
  const store = new RunStore(database)
  const runs = store.summaries().map(({ id }) => store.load(id)!)
  return { database, store, runs, records: new Records(database, () => 1) }
}

test('a database of format 1 opens whole, and takes records', () => {
  const { database, store, runs, records } = openSaved('format-1.sql')
  expect(runs.map((run) => summarize(run).state)).toEqual(['waiting', 'delivered'])
  expect(runs.map((run) => planOf(run).tasks[0].title)).toEqual(['B', 'A'])
  expect(runs.map((run) => replay(store.events(run.id)))).toEqual(runs)
  expect(new Preferences(database).settings.theme).toBe('dark')
  expect(records.create('member', { name: 'ana' }).revision).toBe(1)
})

test('a database of format 2 opens whole', () => {
  const { database, runs, records } = openSaved('format-2.sql')
  expect(runs.map((run) => summarize(run).state)).toEqual(['waiting', 'waiting', 'delivered'])
  expect(compareWithJournals(database, 'check')).toEqual({ runs: 4, records: 10, differences: [] })
  for (const kind of KINDS_OF_FORMAT_2) {
    const [record] = records.all(kind)
    expect(record).toMatchObject(RECORD_KINDS[kind].schema.parse(record))
  }
  const posts = new PostLog(database).page(records.all('room')[0].id, 1, 9)
  expect(posts.map(({ text }) => text)).toEqual(['@bo Is the lock done?', 'Done.'])
  expect(new Drafts(database).get('d')).toMatchObject({ content: { text: 'goal: Log out' } })
  expect(new Preferences(database).settings.theme).toBe('dark')
})
