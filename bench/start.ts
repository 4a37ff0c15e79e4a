// Starting up with a long history: 200 runs and 5,000 sessions.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Browser } from '@playwright/test'
import { appendLog, asked, header, ran, replied } from '../e2e/support/session-logs.ts'
import type { World } from '../e2e/support/world.ts'
import { launchBrowser, VIEWPORT } from './support/app.ts'
import { type Figure, median, repeat } from './support/figures.ts'
import { layered, seeded } from './support/plans.ts'
import { timeCommand } from './support/runs.ts'
import { serve } from './support/served.ts'

const [RUNS, OPEN_RUNS, SESSIONS] = [200, 20, 5000]
/** Chromium goes on building a new window, on both cores, for about 300 ms after it has handed over the page. */
const NEW_WINDOW_MS = 1000

const random = seeded(1)
const prose = (words: number): string => Array.from({ length: words }, () => `word${random(20_000)}`).join(' ')

/** Gives the newest. */
async function storeRuns(world: World): Promise<string> {
  await using engine = await serve(world)
  const ids = await repeat(RUNS, async (round) => {
    const text = JSON.stringify(layered([1, 2 + random(8), 2 + random(8), 2 + random(8), 1], 4, round + 1))
    const { id } = await engine.call('stageRun', { workspace: world.workspace, plan: { text } })
    if (round < RUNS - OPEN_RUNS) await engine.call('discardRun', { run: id })
    return id
  })
  return ids.at(-1) ?? ''
}

/** From the start of the process until the run's graph shows, in a browser that is open but has never seen the app. */
async function timeToScreen(world: World, browser: Browser, run: string): Promise<number> {
  await using page = await browser.newPage({ viewport: VIEWPORT })
  await sleep(NEW_WINDOW_MS)
  const start = performance.now()
  const server = world.cli('serve', '--port', '0')
  await page.goto(`${await server.printed(/http:\/\/\S+(?=\s)/)}&/runs/${run}`, { waitUntil: 'commit' })
  await page.waitForFunction(() => document.querySelector('[data-node]'))
  const ms = performance.now() - start
  await server.kill('SIGTERM')
  return ms
}

export async function* start(world: World): AsyncIterable<Figure> {
  const run = await storeRuns(world)
  for (let session = 0; session < SESSIONS; session++) {
    const steps = Array.from({ length: 4 }, () => [replied(prose(30)), ...ran(prose(5), prose(60))])
    appendLog(world.dshHome, `s${session}`, [header(`s${session}`), asked(prose(20)), ...steps.flat()])
  }
  await using browser = await launchBrowser()
  const figure = async (name: string, goal: number, take: () => Promise<number>): Promise<Figure> => ({
    name: `200 runs, 5,000 sessions: ${name}`,
    value: median(await repeat(5, take)),
    unit: 'ms',
    goal,
  })
  yield await figure('start to a run on screen, not yet indexed', 1000, () => timeToScreen(world, browser, run))
  await timeCommand(world, 'search', 'word17')
  yield await figure('start to a run on screen', 1000, () => timeToScreen(world, browser, run))
  yield await figure('status', 200, () => timeCommand(world, 'status'))
  await using _engine = await serve(world)
  yield await figure('status, with the app open', 200, () => timeCommand(world, 'status'))
}
