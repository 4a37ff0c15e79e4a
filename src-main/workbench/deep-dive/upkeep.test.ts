import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { TABLES } from '#shared/workbench/deep-dive.ts'
import { scratchFolder } from '../../../e2e/support/scratch.ts'
import { Engine } from '../../engine/engine.ts'
import { spill } from '../../runs/artifacts.ts'
import { startTasks } from '../../runs/rules/attempts.ts'
import { discardRun } from '../../runs/rules/controls.ts'
import { lanesHeldBy } from '../../runs/rules/holdings.ts'
import { approvedRun, seat, start } from '../../runs/rules/test-run.ts'
import { backedUpAt } from '../../store/backup.ts'
import { databaseFileIn, unlessDamaged } from '../../store/database.ts'
import { writeExport } from '../../store/export-file.ts'
import { rebuildFolder } from '../../store/rebuild.ts'

const AWKWARD = `登录 '); DROP TABLE runs; -- "\\\0😀`

function open(folder = scratchFolder()) {
  vi.stubEnv('DSH_HOME', path.join(folder, 'dsh'))
  const engine = new Engine(folder)
  const stop = async () => engine.database.open && engine.stop()
  onTestFinished(stop)
  const { records, database, shop, workbench: api } = engine
  const begin = (id: string) => shop.book.start({ ...approvedRun(id), revision: 0, goal: AWKWARD })
  return {
    engine,
    folder,
    records,
    database,
    api,
    begin,
    stop,
    book: shop.book,
    ended: (id: string) => shop.book.decide(begin(id).id, discardRun),
    dump: () => TABLES.map((table) => database.prepare(`SELECT * FROM ${table} ORDER BY 1, 2`).all()),
    exported: async () => (await api.exportData({ to: scratchFolder() })).file,
    read: (file: string) => fs.readFileSync(path.join(folder, file), 'utf8'),
    put(file: string, text: string) {
      fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true })
      fs.writeFileSync(path.join(folder, file), text)
    },
  }
}

/** The export, after `sql` has been run in it. */
function altered(file: string, sql: string): Buffer {
  const unpacked = path.join(scratchFolder(), 'unpacked.db')
  fs.writeFileSync(unpacked, gunzipSync(fs.readFileSync(file)))
  new Sqlite(unpacked).exec(sql).close()
  return gzipSync(fs.readFileSync(unpacked))
}

test('a round trip gives every row and file back, and a second import adds nothing', async () => {
  const [from, to] = [open(), open()]
  from.ended('one')
  from.ended('two')
  from.book.keepOutput('check', AWKWARD)
  from.engine.preferences.save({ theme: 'dark' })
  from.engine.preferences.addWorkspace('/项目')
  from.engine.drafts.put({ id: 'd', workspace: '/', goal: 'g', savedAt: 1 }, { text: AWKWARD })
  from.records.update('member', from.records.create('member', { name: '小明' }).id, { instructions: AWKWARD })
  await from.api.postToRoom({ room: from.records.create('room', { name: 'Hall' }).id, text: AWKWARD })
  const files = ['artifacts/attached/1/.需求 书.md', 'templates/mine.yaml', 'roles/backend.md']
  for (const file of files) from.put(file, `\uFEFF${AWKWARD}\r\n`)

  const file = await from.exported()
  expect(await to.api.importData({ file })).toMatchObject({
    added: { runs: 2, posts: 1, files: 3 },
    kept: [],
    held: [],
  })
  expect(to.dump()).toEqual(from.dump())
  expect(files.map(to.read)).toEqual(files.map(from.read))
  expect([to.engine.preferences.settings.theme, to.records.all('member')]).toEqual(['dark', from.records.all('member')])

  const again = await to.api.importData({ file })
  expect([Object.values(again.added).filter(Boolean), again.kept, to.dump()]).toEqual([[], [], from.dump()])
  await expect(from.api.exportData({ to: file })).rejects.toThrow('transfer.exists')
})

test('an import replaces nothing, brings back what was deleted, and takes no program from the file', async () => {
  const [from, to] = [open(), open()]
  for (const [side, word] of [
    [from, 'theirs'],
    [to, 'ours'],
  ] as const) {
    side.records.create('member', { name: 'Ana' }, word)
    side.records.create('member', { name: 'bo', instructions: word }, 'bo')
    side.records.create('todo', { text: word }, 'todo')
    side.records.create('note', side === from ? { text: word } : {}, 'work')
    side.engine.preferences.save({ defaultRoles: word })
    side.put('roles/backend.md', word)
  }
  from.engine.preferences.save({ dshProgram: '/elsewhere/dsh', editor: 'rm', terminal: 'rm' })
  to.records.delete('todo', 'todo')

  const { kept, renamed } = await to.api.importData({ file: await from.exported() })
  const settings = ['dshProgram', 'defaultRoles', 'editor', 'terminal'].map((key) => `setting ${key}`)
  expect(kept).toEqual(['member bo', ...settings, 'file roles/backend.md'])
  expect([renamed, to.records.all('member').map(({ name }) => name)]).toEqual([['Ana-2'], ['Ana', 'bo', 'Ana-2']])
  expect([to.records.get('member', 'bo').instructions, to.read('roles/backend.md')]).toEqual(['ours', 'ours'])
  expect(to.engine.preferences.settings).toMatchObject({
    defaultRoles: 'ours',
    dshProgram: '',
    editor: '',
    terminal: '',
  })
  expect([to.records.get('todo', 'todo').text, to.records.get('note', 'work').text]).toEqual(['theirs', 'theirs'])
  expect((await to.api.auditStorage({})).differences).toEqual([])
})

test('what was at work arrives unable to move, with no claim on a lane, and finds its artifacts', async () => {
  const [from, to] = [open(), open()]
  from.begin('r')
  // As if the data folder had been moved since.
  const long = spill(scratchFolder(), 'r-a-1', { summary: 'x'.repeat(9000) })
  from.book.decide('r', (run, moment) => [
    ...[start('a'), seat('a', '/their/lane')].flatMap((decide) => decide(run, moment)),
    { type: 'hand-in.received', task: 'a', handIn: 'h', ...long },
  ])
  from.book.start({ ...approvedRun('errand'), revision: 0, origin: { kind: 'room', id: 'gone' } })
  const members = [from.records.create('member', { name: 'ana' }).id]
  await from.api.postToRoom({ room: from.records.create('room', { name: 'Hall', members }).id, text: '@ana hello' })
  expect(from.api.listWakes({})).toHaveLength(1)

  expect((await to.api.importData({ file: await from.exported() })).held).toEqual(['r'])
  const [run, ...others] = to.book.unsettled()
  expect([run.paused, others, to.api.listWakes({})]).toEqual([true, [], []])
  expect([startTasks(9)(run, to.book.moment()), run.tasks[0].state]).toEqual([[], 'pending'])
  expect(lanesHeldBy(run)).not.toContain('/their/lane')
  expect(run.tasks[0].earlier[0].handIns[0].artifact.file).toBe(path.join(to.folder, 'artifacts', 'r-a-1.md'))
  expect((await to.api.auditStorage({})).differences).toEqual([])
})

test.each([
  'UPDATE runs SET settled = 1',
  'UPDATE runs SET settled = 1; DELETE FROM events WHERE revision = 1',
  "UPDATE runs SET settled = 1, state = json_set(state, '$.phase', 'discarded')",
  "UPDATE tasks SET state = '{'; UPDATE records SET value = '{'",
])('an export of damaged rows is taken in, and no run of it can move: %s', async (damage) => {
  const [from, to] = [open(), open()]
  from.begin('r')
  const todo = from.records.create('todo', { text: 'Keep me' })
  from.database.exec(damage)
  expect((await to.api.importData({ file: await from.exported() })).held).toEqual(['r'])
  await to.api.rebuildStorage({})
  expect([to.book.unsettled().map(({ paused }) => paused), to.records.all('todo')]).toEqual([[true], [todo]])
})

test('an import that fails leaves no file, row or setting behind', async () => {
  const [from, to] = [open(), open()]
  from.ended('r')
  from.engine.preferences.save({ theme: 'dark' })
  for (const file of ['artifacts/a.md', 'roles/backend.md']) from.put(file, 'theirs')
  to.put('roles', 'A file, where a folder is needed')
  const before = to.dump()
  await expect(to.api.importData({ file: await from.exported() })).rejects.toThrow(/roles/)
  expect([to.dump(), to.engine.preferences.settings.theme]).toEqual([before, 'system'])
  expect(fs.existsSync(path.join(to.folder, 'artifacts/a.md'))).toBe(false)
})

test('an export of format 1 is migrated', async () => {
  const [to, file] = [open(), path.join(scratchFolder(), 'old.db.gz')]
  const old = new Sqlite(databaseFileIn(scratchFolder()))
  old.exec(fs.readFileSync(new URL('../../store/format-1.sql', import.meta.url), 'utf8'))
  await writeExport(old, file, scratchFolder())
  expect((await to.api.importData({ file })).added).toMatchObject({ runs: 2, settings: 1, workspaces: 1 })
  expect(to.book.store.summaries().map(({ state }) => state)).toEqual(['paused', 'delivered'])
})

test('a damaged, foreign or newer file is refused with its cause, and changes nothing', async () => {
  const [from, to] = [open(), open()]
  from.ended('r')
  from.records.create('member', { name: 'ana' })
  const [good, before] = [await from.exported(), to.dump()]
  const bytes = fs.readFileSync(good)
  const importing = async (content: Uint8Array | string) => {
    to.put('given', content)
    return to.api.importData({ file: path.join(to.folder, 'given') })
  }
  for (const [cause, content] of [
    ['foreign', ''],
    ['foreign', 'goal: A plan'],
    ['foreign', gzipSync(fs.readFileSync(from.database.name))],
    ['foreign', gzipSync(Buffer.alloc(3e6, 'Some other archive'), { level: 0 })],
    ['newer', altered(good, 'PRAGMA user_version = 999')],
    ['newer', altered(good, "UPDATE records SET kind = 'later'")],
    ['damaged', bytes.subarray(0, -1)],
    ['damaged', altered(good, 'DROP TABLE drafts')],
    ['damaged', altered(good, "UPDATE tasks SET state = '{'; DELETE FROM events WHERE revision = 1")],
    ['damaged', altered(good, "INSERT INTO export_files VALUES ('roles/../engine.json', x'00')")],
  ] as const)
    await expect(importing(content)).rejects.toThrow(`transfer.${cause}`)
  await fc.assert(
    // The first ten bytes are gzip's header, most of which means nothing.
    fc.asyncProperty(fc.integer({ min: 10, max: bytes.length - 1 }), async (at) => {
      const flipped = bytes.with(at, bytes[at] ^ 0xff)
      // Now and then the result is only another way to pack the same bytes.
      fc.pre(!unlessDamaged(() => gunzipSync(flipped)))
      await expect(importing(flipped)).rejects.toThrow(/transfer\.(damaged|foreign)/)
    }),
    { seed: 8, numRuns: 30 },
  )
  await expect(to.api.importData({ file: to.folder })).rejects.toThrow('transfer.noFile')
  expect(to.dump()).toEqual(before)
})

test('a rebuild backs up, says what differed, and mends the rows and the memory', async () => {
  const { api, database, book, records, ended, begin, dump } = open()
  for (const id of ['changed', 'garbled', 'short']) ended(id)
  const live = begin('live')
  for (const id of ['changed', 'missing', 'deleted']) records.create('todo', { text: id }, id)
  records.delete('todo', 'deleted')
  database.exec("DELETE FROM events WHERE run = 'short' AND revision = 3")
  const sound = dump()
  database.exec(`
    UPDATE tasks SET state = json_set(state, '$.title', 'x') WHERE run IN ('changed', 'live') AND id = 'b';
    UPDATE runs SET state = '{' WHERE id = 'garbled';
    UPDATE records SET value = json_set(value, '$.text', 'x') WHERE id = 'changed';
    UPDATE records SET id = 'deleted' WHERE id = 'missing'`)
  records.reload()
  expect(records.get('todo', 'changed').text).toBe('x')
  const damaged = dump()
  expect(api.browseTable({ table: 'runs', page: 0 }).rows.map((row) => row[3].isBad)).toEqual([
    false,
    false,
    true,
    false,
  ])
  expect([(await api.auditStorage({})).differences.length, dump()]).toEqual([7, damaged])

  const { differences, backup } = await api.rebuildStorage({})
  expect(differences.map((one) => Object.values(one).join(' ')).toSorted()).toEqual([
    'run changed changed tasks.b true',
    'run garbled unreadable  true',
    'run live changed tasks.b true',
    'run short unproven  false',
    'todo changed changed text true',
    'todo deleted deleted  true',
    'todo missing missing  true',
  ])
  expect([dump(), book.unsettled(), records.get('todo', 'changed').text]).toEqual([sound, [live], 'changed'])
  expect(new Sqlite(backup).prepare("SELECT state FROM runs WHERE id = 'garbled'").pluck().get()).toBe('{')
})

test('a run that the engine loaded from a wrong row is mended under it, and one that it cannot load without it', async () => {
  const first = open()
  const sound = first.begin('r')
  first.database.exec("UPDATE runs SET state = json_set(state, '$.goal', 'x')")
  await first.stop()
  const second = open(first.folder)
  expect((await second.api.rebuildStorage({})).differences).toMatchObject([{ fields: ['goal'], isMended: true }])
  expect(second.book.unsettled()).toEqual([sound])
  second.database.exec("UPDATE runs SET state = '{'")
  await second.stop()
  expect(rebuildFolder(first.folder)?.differences).toMatchObject([{ isMended: true }])
  expect(open(first.folder).book.unsettled()).toEqual([sound])
})

test('a damaged run keeps no list from opening', () => {
  const { api, database, records, ended } = open()
  ended('r')
  const member = records.create('member', { name: 'ana' }).id
  database.exec("UPDATE runs SET state = '{'")
  expect([api.listMemberTurns({}), api.getMemberHistory({ member, limit: 1 }).entries]).toEqual([[], []])
})

test('a record and a post each reach the backup, even with no change after them', async () => {
  const { records, api, folder } = open()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const room = records.create('room', { name: 'Hall' }).id
  vi.advanceTimersByTime(2000)
  expect(backedUpAt(folder)).toBeDefined()
  await api.postToRoom({ room, text: 'Hello' })
  vi.advanceTimersByTime(5 * 60_000)
  expect(new Sqlite(`${databaseFileIn(folder)}.backup`).prepare('SELECT * FROM posts').all()).toHaveLength(1)
})
