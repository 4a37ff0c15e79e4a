import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { appendLog, asked, frameOf, header, ran, replied, titled } from '../../e2e/support/session-logs.ts'
import { Conversations } from '../conversations/conversations.ts'
import { LogFile } from '../conversations/log-file.ts'
import { readLog } from '../conversations/read-log.ts'
import { approvedRun } from '../runs/rules/test-run.ts'
import { newestFamilies } from './families.ts'
import { Indexer } from './indexer.ts'
import { SessionIndex } from './session-index.ts'
import { indexRuns } from './work-documents.ts'

let home, data, index
const onChange = vi.fn<() => void>()
function restart() {
  index?.close()
  index = new Indexer(path.join(data, 'search.db'), home, onChange)
}
beforeEach(() => {
  home = scratchFolder()
  data = scratchFolder()
  restart()
})
afterEach(() => index.close())

async function hits(text, filters = {}) {
  await index.catchUp()
  return index.search({ text, ...filters }).hits
}
const places = async (query, filters?) =>
  (await hits(query, filters)).map(({ session, position }) => `${session}:${position}`)

test.for([
  ['导', '导'],
  ['账单', '账单'],
  ['导出账单 CSV', '导出账单'],
  ['csv', 'CSV'],
  ['ｃｓｖ', 'CSV'],
  ['getuserbyid', 'getUserById'],
  ['userby', 'UserBy'],
  ['getUser', 'getUser'],
  ['max_retry', 'MAX_RETRY'],
  ['src/auth.ts', 'src/auth.ts'],
  ['"needle" (', 'needle'],
  ['CAFÉ', 'café'],
  ['cafe', 'café'],
  ['id', 'Id'],
  ['fine', 'fine'],
])('“%s” is found, and marked as “%s”', async ([query, marked]) => {
  const said = [asked('请导出账单为CSV文件'), replied('In a café, getUserById reads MAX_RETRY_COUNT from src/auth.ts')]
  appendLog(home, 's', [header('s'), ...said, ...ran('echo one\nneedle', '\u001B[32mfine')])
  const [{ snippet, match }, ...others] = await hits(query)
  expect([snippet.slice(...match), others]).toEqual([marked, []])
})

test('all the words must be in one message, the newest comes first, and tools can be left out', async () => {
  appendLog(home, 'new', [header('new'), { ...asked('red'), time: 9000 }, { ...replied('a red fox'), time: 9000 }])
  appendLog(home, 'old', [header('old'), ...ran('ls', 'fox, red').map((row) => ({ ...row, time: 1000 }))])
  expect(await places('fox red')).toEqual(['new:1', 'old:1'])
  expect(await hits('fox red', { scope: 'prose' })).toMatchObject([{ session: 'new', at: 9000 }])
  expect(await places('单账')).toEqual([])
})

test('nothing that a person types is syntax', async () => {
  appendLog(home, 's', [header('s'), asked('NOT this OR that')])
  expect(await places('NOT OR')).toEqual(['s:0'])
  const typed = fc.oneof(fc.string(), fc.string({ unit: 'binary' }))
  await fc.assert(
    fc.asyncProperty(typed, async (query) => (await hits(query)).length <= 1),
    { seed: 1, numRuns: 500 },
  )
})

test('each message is indexed once, wherever the writes are cut and the engine restarts', async () => {
  const log = Buffer.concat([header('s'), asked('egg'), replied('egg'), asked('egg')].map((row) => frameOf([row])))
  const property = fc.asyncProperty(fc.array(fc.nat(log.length), { maxLength: 4 }), async (cuts) => {
    home = scratchFolder()
    restart()
    const ends = [...cuts.toSorted((a, b) => a - b), log.length]
    for (const [turn, end] of ends.entries()) {
      appendLog(home, 's', log.subarray(ends[turn - 1] ?? 0, end))
      await index.catchUp()
      restart()
    }
    expect((await places('egg')).toSorted()).toEqual(['s:0', 's:1', 's:2'])
    expect(index.list(9)).toMatchObject({ faulty: 0, sessions: [{ title: 'egg', cwd: '/shop' }] })
  })
  await fc.assert(property, { seed: 1, numRuns: 15 })
})

test('an unchanged log is not read again', async () => {
  appendLog(home, 's', [header('s'), asked('egg')])
  await index.catchUp()
  restart()
  using reading = vi.spyOn(LogFile.prototype, 'readNewLines')
  expect(await places('egg')).toEqual(['s:0'])
  expect(reading).not.toHaveBeenCalled()
})

test('what is rewritten, converted or deleted is no longer found', async () => {
  const file = appendLog(home, 's', [header('s'), asked('first')])
  await index.catchUp()
  fs.writeFileSync(file, frameOf([header('s'), asked('second, and a good deal longer than it was')]))
  expect([await places('first'), await places('second')]).toEqual([[], ['s:0']])
  appendLog(home, 's', [header('s', { version: 4 }), asked('third')], 'session.v4.jsonl.zstd')
  expect([await places('second'), await places('third')]).toEqual([[], ['s:0']])
  fs.rmSync(path.dirname(file), { recursive: true })
  expect([await places('third'), index.list(9).sessions]).toEqual([[], []])
})

test('a bad log is marked, and hides nothing else', async () => {
  appendLog(home, 'junk', Buffer.from('not a log\n'))
  appendLog(
    home,
    'torn',
    Buffer.concat([frameOf([header('torn'), asked('egg')]), frameOf([asked('x')]).subarray(0, 9)]),
  )
  appendLog(home, 'newer', [header('newer', { version: 9 }), { type: 'novel' }, asked('egg')], 'session.v9.jsonl.zstd')
  expect((await places('egg')).toSorted()).toEqual(['newer:0', 'torn:0'])
  const { sessions, faulty } = index.list(9)
  expect(Object.fromEntries(sessions.map(({ id, fault }) => [id, fault]))).toEqual({
    junk: 'unreadable',
    torn: 'torn',
    newer: 'newer',
  })
  expect(faulty).toBe(3)
})

test('a damaged index is made again', async () => {
  appendLog(home, 's', [header('s'), asked('egg')])
  await index.catchUp()
  restart()
  fs.writeFileSync(path.join(data, 'search.db'), 'x'.repeat(9000))
  expect(await places('egg')).toEqual(['s:0'])
})

test('a page of the list has its sessions’ subagents, and their titles', async () => {
  fs.utimesSync(appendLog(home, 'older', [header('older')]), 1, 1)
  fs.utimesSync(
    appendLog(home, 'child', [header('child', { parentSession: 'top', origin: 'subagent' }), asked('Look')]),
    2,
    2,
  )
  appendLog(home, 'top', [header('top'), asked('Hello'), titled('登录')])
  await index.catchUp()
  expect(index.list(1)).toMatchObject({
    hasMore: true,
    sessions: [{ title: '登录' }, { title: 'Look', parent: 'top' }],
  })
})

test('DSH’s fallback title gives way to the prompt, and to a subagent’s label', async () => {
  const fallback = { type: 'session/title', data: { title: 'Use the', source: { kind: 'fallback' } } }
  appendLog(home, 'a', [header('a'), asked('Use the bash tool'), fallback])
  appendLog(home, 'b', [header('b'), { type: 'subagent/descriptor', data: { label: 'Scout' } }, asked('Use'), fallback])
  await index.catchUp()
  expect(
    index
      .list(9)
      .sessions.map(({ title }) => title)
      .toSorted(),
  ).toEqual(['Scout', 'Use the bash tool'])
})

test('a folder takes in those below it, and a time leaves out what is older', async () => {
  for (const [time, cwd] of ['/shop', '/shop/api', '/shopping'].entries())
    appendLog(home, `s${time}`, [header(`s${time}`, { cwd }), { ...asked('egg'), time: 1000 * (time + 1) }])
  expect(await places('egg', { folder: '/shop' })).toEqual(['s1:0', 's0:0'])
  expect(await places('egg', { folder: '/nowhere' })).toEqual([])
  expect(await places('egg', { since: 2000 })).toEqual(['s2:0', 's1:0'])
})

test('a very common beginning finds the same as a rare one, however old its uses are', async () => {
  const words = Array.from({ length: 31_000 }, (_, number) => `res${number}`).join(' ')
  const said = [words, 'egg résumé', 'egg getResult', 'egg fresh', 'egg 的res'].map(asked)
  appendLog(home, 's', [header('s'), ...said])
  expect(await places('res egg')).toEqual(['s:4', 's:2', 's:1'])
  expect(await places('res')).toEqual(['s:4', 's:2', 's:1', 's:0'])
  appendLog(
    home,
    's',
    Array.from({ length: 2100 }, () => asked('egg')),
  )
  expect(await places('res egg')).toEqual(['s:4', 's:2', 's:1'])
})

test('new, growing and deleted logs are noticed unasked, even in a home that had none', async () => {
  await index.catchUp()
  const found = (text) => () => index.search({ text }).hits.length
  onChange.mockClear()
  const file = appendLog(home, 's', [header('s'), asked('egg')])
  await expect.poll(found('egg')).toBe(1)
  expect(onChange).toHaveBeenCalled()
  appendLog(home, 's', [asked('hen')])
  await expect.poll(found('hen')).toBe(1)
  fs.rmSync(path.dirname(file), { recursive: true })
  await expect.poll(found('egg')).toBe(0)
})

test('once nobody asks after a change, the next one waits for someone who does', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  appendLog(home, 's', [header('s'), asked('egg')])
  await index.catchUp()
  vi.runAllTimers()
  appendLog(home, 's', [asked('hen')])
  index.expect(['s'])
  expect(vi.getTimerCount()).toBe(0)
  vi.useRealTimers()
  await expect.poll(() => index.search({ text: 'hen' }).hits.length).toBe(1)
})

test('a log is read again if only its middle changes, and a moved one is found once', async () => {
  const plain = (word) => [header('s'), asked(word), asked('z'.repeat(999))].map((row) => `${JSON.stringify(row)}\n`)
  const file = appendLog(home, 's', Buffer.from(plain('egg').join('')), 'session.jsonl')
  fs.utimesSync(file, 1, 1)
  await index.catchUp()
  fs.writeFileSync(file, plain('hen').join(''))
  expect([await places('egg'), await places('hen')]).toEqual([[], ['s:0']])
  fs.renameSync(path.join(home, 'sessions', '--shop--'), path.join(home, 'sessions', '--moved--'))
  expect(await places('hen')).toEqual(['s:0'])
})

test('damage and unknown events are counted once, for each session and in all', async () => {
  const broken = frameOf([asked('lost')]).subarray(0, 12)
  appendLog(home, 'a', Buffer.concat([frameOf([header('a')]), broken, frameOf([asked('egg'), { type: 'novel' }])]))
  appendLog(home, 'b', [header('b'), { type: 'novel' }])
  await index.catchUp()
  appendLog(home, 'a', [{ type: 'novel' }])
  expect(await places('egg')).toEqual(['a:0'])
  const list = index.list(9)
  expect(list).toMatchObject({ faulty: 1, damaged: 1, unknown: 3 })
  expect(list.sessions.find(({ id }) => id === 'a')).toMatchObject({ damaged: 1, unknown: 2 })
})

test('an index that is damaged in the middle, or deleted while in use, is made again', async () => {
  appendLog(home, 's', [header('s'), asked('egg')])
  await index.catchUp()
  restart()
  const file = path.join(data, 'search.db')
  fs.writeFileSync(file, fs.readFileSync(file).fill(0xff, 30_000))
  expect(await places('egg')).toEqual(['s:0'])
  fs.rmSync(file)
  expect([await places('egg'), fs.existsSync(file)]).toEqual([['s:0'], true])
})

test('every session is under one root, whatever the logs say of their parents', () => {
  const name = fc.constantFrom('a', 'b', 'c', 'd', 'e')
  const property = fc.property(fc.array(fc.record({ id: name, parent: fc.option(name) })), (all) => {
    const { sessions } = newestFamilies(all as never, 9)
    const below = (above) => sessions.filter(({ parent }) => parent === above).flatMap(({ id }) => [id, ...below(id)])
    expect(below(null).toSorted()).toEqual([...new Set(all.map(({ id }) => id))].toSorted())
  })
  void fc.assert(property, { seed: 1 })
})

test('tasks and artifacts are found as they are now, and a lane counts as its workspace', async () => {
  const file = path.join(data, 'long.md')
  fs.writeFileSync(file, 'A long egg')
  const findings = [{ problem: '账单 is wrong', requiredFix: 'Round it' }]
  const handIns = [{ at: 1000, submission: { summary: 'Done', findings }, artifact: { file } }]
  const attempt = { handIns, seat: { lane: '/lanes/1' }, artifacts: [{ id: 'x', name: 'SPEC.md', at: 2000 }] }
  const run = { ...approvedRun(), workspace: '/farm' }
  run.tasks = run.tasks.map((task) => (task.id === 'a' ? { ...task, acceptance: ['One egg'], attempt } : task)) as never
  const runs = [run]
  const book = { get: () => run, store: { summaries: () => runs, output: () => 'The egg comes first' } }
  const found = async (text, scope?) => {
    await indexRuns(book as never, index)
    return index.search({ text, scope }).work.map(({ kind, task, artifact }) => `${kind} ${artifact ?? task}`)
  }
  expect(await found('egg', 'artifacts')).toEqual(['artifact SPEC.md', 'artifact a'])
  expect([await found('账单 egg'), await found('egg', 'conversations')]).toEqual([['task a'], []])
  appendLog(home, 's', [header('s', { cwd: '/lanes/1' }), asked('egg')])
  expect([await places('egg', { folder: '/farm' }), await places('egg', { scope: 'tasks' })]).toEqual([['s:0'], []])

  Object.assign(run, { revision: run.revision + 1, tasks: run.tasks.map((task) => ({ ...task, acceptance: ['Hen'] })) })
  expect([await found('egg', 'tasks'), (await found('hen')).length]).toEqual([[], 3])
  runs.pop()
  expect(await found('hen')).toEqual([])
})

test('a conversation goes on from the index without counting, however the log grew, unless it was rewritten', async () => {
  const rows = Array.from({ length: 900 }, (_, step) => [
    step % 100 === 0 ? asked(`Task ${step % 200 ? 'b' : 'a'}: Go`) : replied(hash('sha512', `${step}`).repeat(3)),
    ...ran(`step ${step}`, 'ok'),
  ]).flat()
  const grow = (part) =>
    appendLog(home, 's', Buffer.from(part.map((row) => `${JSON.stringify(row)}\n`).join('')), 'session.jsonl')
  // Each cut parts a call from its result.
  for (const part of [
    [header('s'), { type: 'novel' }],
    rows.slice(0, 1301),
    rows.slice(1301, 1304),
    rows.slice(1304, 2693),
  ]) {
    grow(part)
    await index.catchUp()
  }
  // Or it would index the rest by itself.
  index.close()
  const file = grow(rows.slice(2693))
  const { messages } = await readLog(file)
  const sessions = new SessionIndex(data, () => home, new AbortController().signal)
  const read = (range, task?) => {
    const conversations = new Conversations()
    const source = { home, sessions: ['s'], task, recall: (log) => sessions.bookmarkIn(log), onGrowth: () => {} }
    return conversations.excerpt(source, range).finally(() => conversations.close())
  }

  expect(await read({ from: -9 })).toMatchObject({ from: 2691, messages: messages.slice(-9), skipped: { unknown: 1 } })
  expect((await read({})).messages).toEqual(messages)
  expect((await read({}, 'a')).messages).toEqual(messages.filter((_, position) => position % 600 < 300))
  const find = (text, task?, lookUp?) => {
    const conversations = new Conversations()
    const source = { home, sessions: ['s'], task, onGrowth: () => {} }
    return conversations.find(source, text, lookUp).finally(() => conversations.close())
  }
  expect(await sessions.findIn(file, 'TEP 89')).toMatchObject({ positions: { length: 9 }, upTo: 2693 })
  for (const [text, task] of [['TEP 89'], ['p 8', 'a'], ['%'], ['st_p'], ['command']])
    expect(await find(text, task, sessions.findIn.bind(sessions))).toEqual(await find(text, task))
  expect(await sessions.findIn(file, 'É')).toBeUndefined()
  fs.writeFileSync(file, '')
  expect(await sessions.findIn(file, 'step')).toBeUndefined()
  grow([header('s'), asked('Anew'), ...rows])
  expect((await read({ count: 1 })).messages).toMatchObject([{ text: 'Anew' }])
})
