// Indexing, listing and searching DSH's sessions, on generated logs.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import type { EngineClient } from '#shared/api/api.ts'
import type { SearchQuery } from '#shared/sessions.ts'
import { appendLog, asked, frameOf, header, ran, replied } from '../e2e/support/session-logs.ts'
import type { World } from '../e2e/support/world.ts'
import { openEngine } from '../src-main/engine/open.ts'
import { type Figure, median, repeat } from './support/figures.ts'
import { seeded } from './support/plans.ts'

/** Most sessions are short. A step is a streamed reply, a command and its output, in a frame of its own. */
const stepsOf = (session: number): number => (session === 0 ? 5000 : session % 25 === 0 ? 100 : 8)
const CHUNKS_A_STEP = 17
const FIRST_SECOND = 1_700_000_000
const TEXTS = [
  'wor',
  'word1',
  'word17',
  'word2',
  'word7',
  'word12',
  'word3 word40',
  'wor word19000',
  'getuser',
  'byid12',
  '账单',
  '单账',
  '的',
  'absent',
]
const QUERIES: SearchQuery[] = [
  ...TEXTS.map((text) => ({ text })),
  { text: 'wor', scope: 'prose' },
  { text: '的', folder: '/project-3' },
]

const random = seeded(1)
const phrases = [() => `word${random(1 + random(20_000))}`, () => `getUserById${random(500)}`, () => '导出的账单']
const prose = (words: number): string =>
  Array.from({ length: words }, () => phrases[Math.max(0, random(30) - 27)]?.()).join(' ')

function writeLog(home: string, session: number): string {
  const second = FIRST_SECOND + session * 600
  const frame = (rows: object[], step: number): Buffer =>
    frameOf(rows.map((row) => ({ ...row, time: (second + step) * 1000 })))
  const chunk = (): object => ({ type: 'assistant/chunk', data: { chunk: { type: 'text-delta', text: prose(2) } } })
  const steps = Array.from({ length: stepsOf(session) }, (_, step) =>
    frame([...Array.from({ length: CHUNKS_A_STEP }, chunk), replied(prose(30)), ...ran(prose(5), prose(100))], step),
  )
  const start = frame([header(`s${session}`, { cwd: `/project-${session % 20}` }), asked(prose(20))], 0)
  const file = appendLog(home, `s${session}`, Buffer.concat([start, ...steps]))
  fs.utimesSync(file, second, second)
  return file
}

/** With its size and time as they were, so that only an engine that reads it finds it faulty. */
function spoil(file: string): void {
  const { size, mtime } = fs.statSync(file)
  fs.writeFileSync(file, Buffer.alloc(size))
  fs.utimesSync(file, mtime, mtime)
}

async function timeOf(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await act()
  return performance.now() - start
}

async function serve(world: World): Promise<Pick<EngineClient, 'call'> & AsyncDisposable & { pid: number }> {
  const server = world.cli('serve', '--port', '0')
  await server.printed(/http:/)
  const { call, shutDown } = await openEngine({ dataFolder: world.dataFolder })
  return { call, pid: server.pid, [Symbol.asyncDispose]: () => shutDown().then(async () => void (await server.kill())) }
}

async function sampleDuring(work: Promise<unknown>, pauseMs: number, take: () => Promise<number>): Promise<number[]> {
  const samples: number[] = []
  const ended = work.then(() => true)
  do samples.push(await take())
  while (!(await Promise.race([ended, sleep(pauseMs, false)])))
  return samples.toSorted((a, b) => a - b)
}

const kilobytesOf = async (pid: number): Promise<number> =>
  Number((await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)])).stdout)
const p95 = (sorted: number[]): number => sorted[Math.floor(sorted.length * 0.95)] ?? Number.NaN
const CATCH_UP = { text: 'absent', waits: true }

async function* coldStart(world: World): AsyncIterable<Figure> {
  await using engine = await serve(world)
  const list = (): Promise<number> => timeOf(() => engine.call('listSessions', { count: 100 }))
  const indexing = timeOf(() => engine.call('searchSessions', CATCH_UP))
  const [others, lists, memory] = await Promise.all([
    sampleDuring(indexing, 10, () => timeOf(() => engine.call('getNews', {}))),
    sampleDuring(indexing, 200, list),
    sampleDuring(indexing, 200, () => kilobytesOf(engine.pid)),
  ])
  yield { name: 'first indexing', value: await indexing, unit: 'ms' }
  yield { name: 'another call meanwhile, p95', value: p95(others), unit: 'ms', goal: 20 }
  yield { name: 'list meanwhile, median', value: median(lists), unit: 'ms' }
  yield { name: 'engine memory meanwhile, peak', value: Math.max(...memory), unit: 'kB', goal: 300_000 }
  yield { name: 'list', value: median(await repeat(9, list)), unit: 'ms', goal: 100 }
  const searches: number[] = []
  for (const query of QUERIES)
    searches.push(median(await repeat(3, () => timeOf(() => engine.call('searchSessions', query)))))
  const slowest = Math.max(...searches)
  yield { name: 'search', value: median(searches), unit: 'ms', goal: 100 }
  yield { name: `slowest search (${QUERIES[searches.indexOf(slowest)]?.text})`, value: slowest, unit: 'ms', goal: 100 }
}

async function* warmStart(world: World): AsyncIterable<Figure> {
  await using engine = await serve(world)
  yield {
    name: 'warm start, first list',
    value: await timeOf(() => engine.call('listSessions', { count: 100 })),
    unit: 'ms',
    goal: 100,
  }
  const { faulty } = await engine.call('searchSessions', CATCH_UP)
  yield { name: 'warm start, reads of unchanged logs', value: faulty, unit: 'calls', goal: 0 }
  yield {
    name: 'search on the command line',
    value: await timeOf(async () => await world.cli('search', 'word17')),
    unit: 'ms',
  }
}

export async function* sessions(world: World): AsyncIterable<Figure> {
  for (const count of [500, 5000]) {
    const named = (figure: Figure): Figure => ({
      ...figure,
      name: `${count.toLocaleString('en')} sessions: ${figure.name}`,
    })
    const files = Array.from({ length: count }, (_, session) => writeLog(world.dshHome, session))
    for await (const figure of coldStart(world)) yield named(figure)
    files.forEach(spoil)
    for await (const figure of warmStart(world)) yield named(figure)
    const index = fs.globSync('search.db*', { cwd: world.dataFolder }).map((name) => path.join(world.dataFolder, name))
    for (const file of [...files, ...index]) fs.rmSync(file)
  }
}
