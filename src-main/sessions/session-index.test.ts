import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { appendLog, asked, frameOf, header, ran, replied, titled } from '../../e2e/support/session-logs.ts'
import { LogFile } from '../conversations/log-file.ts'
import { SessionIndex } from './session-index.ts'

let home, data, stopping, index
function restart() {
  stopping?.abort()
  stopping = new AbortController()
  index = new SessionIndex(data, () => home, stopping.signal)
}
beforeEach(() => {
  home = scratchFolder()
  data = scratchFolder()
  restart()
})
afterEach(() => stopping.abort())

async function hits(query, proseOnly = false) {
  await index.catchUp()
  return index.search(query, proseOnly).hits
}
const places = async (query) => (await hits(query)).map(({ session, position }) => `${session}:${position}`)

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
])('“%s” is found, and marked as “%s”', async ([query, marked]) => {
  const said = [asked('请导出账单为CSV文件'), replied('In a café, getUserById reads MAX_RETRY_COUNT from src/auth.ts')]
  appendLog(home, 's', [header('s'), ...said, ...ran('echo one\nneedle', 'fine')])
  const [{ snippet, match }, ...others] = await hits(query)
  expect([snippet.slice(...match), others]).toEqual([marked, []])
})

test('all the words must be in one message, the newest comes first, and tools can be left out', async () => {
  appendLog(home, 'new', [header('new'), { ...asked('red'), time: 9000 }, { ...replied('a red fox'), time: 9000 }])
  appendLog(home, 'old', [header('old'), ...ran('ls', 'fox, red').map((row) => ({ ...row, time: 1000 }))])
  expect(await places('fox red')).toEqual(['new:1', 'old:1'])
  expect(await hits('fox red', true)).toMatchObject([{ session: 'new', at: 9000 }])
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
  fs.utimesSync(appendLog(home, 'child', [header('child', { parentSession: 'top' }), asked('Look')]), 2, 2)
  appendLog(home, 'top', [header('top'), asked('Hello'), titled('登录')])
  await index.catchUp()
  expect(index.list(1)).toMatchObject({
    hasMore: true,
    sessions: [{ title: '登录' }, { title: 'Look', parent: 'top' }],
  })
})
