// The list and the search of DSH's sessions, and opening a long one, on generated logs.
import { appendLog, asked, header, ran, replied } from '../e2e/support/session-logs.ts'
import type { World } from '../e2e/support/world.ts'
import { App, timed } from './support/app.ts'
import { type Figure, median, repeat } from './support/figures.ts'
import { seeded } from './support/plans.ts'

const SESSIONS = 5000
const STEPS = 10
const QUERIES = ['word17', 'word3 word40', 'byid12', '账单', '的', 'wor', 'absent']

const random = seeded(1)
const phrases = [() => `word${random(1 + random(20_000))}`, () => `getUserById${random(500)}`, () => '导出的账单']
const prose = (words: number): string =>
  Array.from({ length: words }, () => phrases[Math.max(0, random(30) - 27)]?.()).join(' ')
const steps = (count: number): object[] =>
  Array.from({ length: count }, () => [replied(prose(30)), ...ran(prose(5), prose(100))]).flat()

async function timeOf(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await act()
  return performance.now() - start
}

export async function* sessions(world: World): AsyncIterable<Figure> {
  for (let index = 0; index < SESSIONS; index++)
    appendLog(world.dshHome, `s${index}`, [header(`s${index}`), asked(prose(20)), ...steps(STEPS)])
  await using app = await App.start(world)
  const figure = (name: string, value: number, goal?: number): Figure => ({
    name: `5,000 sessions: ${name}`,
    value,
    unit: 'ms',
    goal,
  })

  const indexing = timeOf(() => app.call('searchSessions', { text: 'absent', waits: true }))
  const meanwhile = await repeat(200, () => timeOf(() => app.call('getNews', {})))
  yield figure('first indexing', await indexing)
  yield figure('another call meanwhile, p95', meanwhile.toSorted((a, b) => a - b)[190] ?? Number.NaN, 20)
  yield figure('list', median(await repeat(9, () => timeOf(() => app.call('listSessions', { count: 100 })))), 100)
  const searches = await repeat(QUERIES.length, (round) =>
    timeOf(() => app.call('searchSessions', { text: QUERIES[round] ?? '' })),
  )
  yield figure('search', median(searches), 100)
  yield figure('slowest search', Math.max(...searches), 100)
  yield figure(
    'search on the command line',
    median(await repeat(3, () => timeOf(async () => await world.cli('search', 'word17')))),
  )

  appendLog(world.dshHome, 'long', [header('long'), asked('A long one'), ...steps(1666)])
  await app.call('searchSessions', { text: 'absent', waits: true })
  const link = 'a[href="#/sessions/long"]'
  const openings = await repeat(3, async () => {
    await app.load('/sessions', link)
    return app.timeClick(link, '[data-index]')
  })
  yield timed('Session of 5,000 events: open', openings, 200)
}
