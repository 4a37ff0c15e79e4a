import { expect, test } from 'vitest'
import { settingsSchema } from '#shared/settings.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { openDatabase } from '../store/database.ts'
import { RunStore } from '../store/run-store.ts'
import { sampleRun } from '../workbench/insights/sample-run.ts'
import { Newsroom } from './news.ts'
import { RunBook } from './run-book.ts'

test('the news follows both the runs and the time from which it is asked, and leaves errands out', async () => {
  const store = new RunStore(openDatabase(scratchFolder()))
  const sample = { waitMs: 0, tasks: [{ member: 'ana', model: 'm', tokens: 1, refusals: 1 }] }
  store.commit(sampleRun({ ...sample, id: 'old', stagedAt: 10 }))
  store.commit(sampleRun({ ...sample, id: 'new', stagedAt: 20 }))
  store.commit(sampleRun({ ...sample, id: 'errand', stagedAt: 20, origin: { kind: 'room', id: 'r' } }))
  const book = new RunBook(store, () => ({ now: 30, settings: settingsSchema.parse({}), say: () => '' }))
  const newsroom = new Newsroom(book)
  const since = async (time: number) =>
    (await newsroom.newsSince(time)).runs.map(({ run, landed, refusals, gates }) => [run, landed, refusals, gates])

  expect(await since(0)).toEqual([
    ['new', ['Task 0'], 1, 0],
    ['old', ['Task 0'], 1, 0],
  ])
  book.decide('old', () => [{ type: 'gate.opened', gate: 'old-g2', subject: { kind: 'acceptance', task: 't0' } }])
  expect((await since(0))[1]).toEqual(['old', ['Task 0'], 1, 1])
  expect(await since(20)).toEqual([['old', [], 0, 1]])
})
