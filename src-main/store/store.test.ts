import path from 'node:path'
import Database from 'better-sqlite3'
import { beforeEach, expect, test } from 'vitest'
import { checkPlan } from '#shared/plan/check.ts'
import { fold } from '#shared/run/fold.ts'
import { settingsSchema } from '#shared/settings.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { answerGate } from '../runs/rules/answers.ts'
import { startTasks } from '../runs/rules/attempts.ts'
import { newRun } from '../runs/rules/staging.ts'
import { RunBook } from '../runs/run-book.ts'
import { lockDataFolder, openDatabase } from './database.ts'
import { MIGRATIONS } from './migrations.ts'
import { Preferences } from './preferences.ts'
import { RunStore } from './run-store.ts'

let folder: string
beforeEach(() => void (folder = scratchFolder()))

const openBook = (database = openDatabase(folder)) =>
  new RunBook(new RunStore(database), () => ({ now: 1, settings: settingsSchema.parse({}), say: () => '' }))

function stage(book: RunBook) {
  const { plan } = checkPlan({
    goal: "'); DROP TABLE runs; --",
    members: { name: 'ana' },
    tasks: { id: 'a', title: 'A' },
  })
  book.stage(newRun(plan, { id: 'r', dsh: 'user', workspace: '/', base: { branch: 'main', commit: 'c' }, now: 0 }), [])
  return book.decide('r', answerGate({ gate: 'r-g1', answer: 'yes' }))
}

test('a run comes back as it was, from its rows and from its events alike', () => {
  const book = openBook()
  stage(book)
  const run = book.decide('r', startTasks(1))
  const events = openBook().store.events('r')
  expect(openBook().unsettled()).toEqual([run])
  expect(fold(events[0].run, events)).toEqual(run)
})

test('a decision that cannot be written changes nothing, and nobody hears of it', () => {
  const database = openDatabase(folder)
  const book = openBook(database)
  const before = stage(book)
  const heard = []
  book.on('change', (change) => heard.push(change))
  database.exec("CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'disk full'); END")

  expect(() => book.decide('r', startTasks(1))).toThrow('disk full')
  expect([book.get('r'), openBook().get('r'), heard]).toEqual([before, before, []])
})

test('a migration is backed up first, and is undone whole if it fails', () => {
  stage(openBook())
  const failing = [...MIGRATIONS, 'DELETE FROM events; SELECT * FROM nowhere']
  expect(() => openDatabase(folder, failing)).toThrow('nowhere')
  expect(openBook().store.events('r')).not.toEqual([])

  openDatabase(folder, [...MIGRATIONS, 'DELETE FROM events']).close()
  const backup = new Database(path.join(folder, `control-room.db.v${MIGRATIONS.length}.backup`))
  expect(new RunStore(backup).events('r')).not.toEqual([])
  expect(() => openDatabase(folder), 'an older release leaves newer data alone').toThrow('problem.newerData')
})

test('a bad setting changes none of those saved with it', () => {
  const preferences = new Preferences(openDatabase(folder))
  preferences.save({ theme: 'dark' })
  expect(() => preferences.save({ theme: 'light', checksAtOnce: 0 })).toThrow('checksAtOnce')
  expect(new Preferences(openDatabase(folder)).settings).toMatchObject({ theme: 'dark', checksAtOnce: 8 })
})

test('a data folder has one engine at a time', () => {
  const lock = lockDataFolder(folder)
  expect(lockDataFolder(folder)).toBeUndefined()
  lock.release()
  expect(lockDataFolder(folder)).toBeDefined()
})
