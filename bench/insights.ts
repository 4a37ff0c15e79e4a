// Insights and the deep dive, on a year of 1,000 runs with 10 tasks each.
import fs from 'node:fs'
import type { World } from '../e2e/support/world.ts'
import { openDatabase } from '../src-main/store/database.ts'
import { RunStore } from '../src-main/store/run-store.ts'
import { sampleRun } from '../src-main/workbench/insights/sample-run.ts'
import { App, timed } from './support/app.ts'
import { type Figure, median, repeat } from './support/figures.ts'

const RUNS = 1000
const YEAR_MS = 364 * 24 * 60 * 60_000
const NAME = 'Insights, 10,000 tasks'
const LINK = 'nav a[href="#/insights"]'
const DRAWN = 'section:nth-of-type(6) [data-bar]'

function fill({ dataFolder }: World): void {
  fs.mkdirSync(dataFolder, { recursive: true })
  const database = openDatabase(dataFolder)
  const store = new RunStore(database)
  database.transaction(() => {
    for (let run = 0; run < RUNS; run++) {
      const tasks = Array.from({ length: 10 }, (_, task) => ({
        member: `member-${(run + task) % 12}`,
        model: `model-${task % 3}`,
        tokens: 1000 * (1 + ((run * task) % 97)),
        refusals: Number((run + task) % 7 === 0),
      }))
      const stagedAt = Date.now() - Math.round((YEAR_MS * (RUNS - run)) / RUNS)
      store.commit(sampleRun({ id: `r${run}`, stagedAt, waitMs: 60_000 * (run % 40), tasks }))
    }
  })()
  database.close()
}

async function msOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export async function* insights(world: World): AsyncIterable<Figure> {
  fill(world)
  await using app = await App.start(world)
  await app.load('/library', LINK)
  const ask = (): Promise<number> => msOf(() => app.call('getInsights', {}))
  yield { name: `${NAME}: the engine's first answer`, value: await ask(), unit: 'ms', goal: 100 }
  yield { name: `${NAME}: a later answer`, value: median(await repeat(9, ask)), unit: 'ms', goal: 100 }

  const first = await repeat(3, async () => {
    await app.load('/inbox', LINK)
    return app.timeClick(LINK, DRAWN)
  })
  yield timed(`${NAME}: first open in a window, all six charts`, first)
  const later = await repeat(5, async () => {
    await app.page.locator('nav a[href="#/inbox"]').click()
    await app.page.locator(DRAWN).first().waitFor({ state: 'detached' })
    return app.timeClick(LINK, DRAWN)
  })
  yield timed(`${NAME}: open again, all six charts`, later, 100)
  const changes = await repeat(6, async (round) => {
    const [period, unit] = round % 2 === 0 ? ['365', 'month'] : ['30', 'day']
    return app.timeClick(`[role=radio][value="${period}"]`, `[data-unit=${unit}]`)
  })
  yield timed(`${NAME}: another period, all six charts`, changes, 100)

  const calls: [string, () => Promise<unknown>, number?][] = [
    ['registry, first', () => app.call('getRegistry', {})],
    ['routing', () => app.call('getRouting', {}), 100],
    ['storage', () => app.call('getStorage', {}), 100],
    ['the last page of tasks', () => app.call('browseTable', { table: 'tasks', page: 199 }), 100],
    ['check against the journals', () => app.call('auditStorage', {})],
    ['export', () => app.call('exportData', { to: world.root })],
  ]
  for (const [what, work, goal] of calls)
    yield { name: `Deep dive, 10,000 tasks: ${what}`, value: await msOf(work), unit: 'ms', goal }
}
