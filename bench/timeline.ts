// The Timeline tab of a run of 1,000 tasks that is stopped after 300 of them.
import { until, type World } from '../e2e/support/world.ts'
import { App, timed } from './support/app.ts'
import { type Figure, repeat } from './support/figures.ts'
import { grid } from './support/plans.ts'

const TASKS_DONE = 300
const SCRUBBER = 'input[type=range]'
/** Back and forth across the run, as shares of the scrubber's length. */
const STOPS = [0.8, 0.2, 0.7, 0.1, 0.6, 0.3, 0.85, 0.4, 0.15]

export async function* timeline(world: World): AsyncIterable<Figure> {
  await using app = await App.start(world)
  const run = await app.startRun(grid(5, 200))
  await until(() => world.model.calls.length >= TASKS_DONE, 'a long run', 600_000)
  await app.call('stopRun', { run })
  const name = `Timeline of ${(await app.call('getEvents', { run })).length.toLocaleString('en')} events`

  const openings = await repeat(5, async () => {
    await app.load(`/runs/${run}`, '[data-node]')
    return app.timeClick('[role=tab]:text("Timeline")', '[data-phase]')
  })
  yield timed(`${name}: open`, openings, 1000)

  await app.timeClick(SCRUBBER, '[data-node]')
  const { x = 0, y = 0, width = 0, height = 0 } = (await app.page.locator(SCRUBBER).boundingBox()) ?? {}
  const scrubs = await repeat(STOPS.length, async (round) => {
    const shown = await app.page.locator('[data-replayed]').getAttribute('data-replayed')
    const click = (): Promise<void> => app.page.mouse.click(x + width * (STOPS[round] ?? 0), y + height / 2)
    return app.time(click, `[data-replayed]:not([data-replayed="${shown}"])`)
  })
  yield timed(`${name}: scrub`, scrubs, 100)
}
