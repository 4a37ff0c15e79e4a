// The Changes tab of a run that added 2,000 files.
import { bash, submit } from '../e2e/support/script.ts'
import { until, type World } from '../e2e/support/world.ts'
import { App, timed } from './support/app.ts'
import { type Figure, repeat } from './support/figures.ts'
import { grid } from './support/plans.ts'

const WRITE_FILES = `for d in $(seq 10 49); do mkdir -p src/m$d; for f in $(seq 10 59); do
  for n in {1..40}; do echo "export const v$n = pay('m$d', $f)"; done > src/m$d/f$f.ts
done; done`

export async function* changes(world: World): AsyncIterable<Figure> {
  world.model.script = () => [bash(WRITE_FILES), submit()]
  await using app = await App.start(world)
  const run = await app.startRun(grid(1, 1))
  await until(async () => (await app.call('getRun', { run })).run.finishedAt, 'the run')

  const openings = await repeat(5, async () => {
    await app.load(`/runs/${run}`, '[data-node]')
    return app.timeClick('[role=tab]:text("Changes")', '[data-line]')
  })
  yield timed('Changes of 2,000 files: open', openings, 1000)

  const jumps = await repeat(7, async (round) => {
    const path = `src/m10/f${14 + 3 * round}.ts`
    await app.page.locator(`[title="${path}"]`).scrollIntoViewIfNeeded()
    return app.timeClick(`[title="${path}"]`, `[aria-label="${path}"] [data-line]`)
  })
  yield timed('Changes of 2,000 files: show another file', jumps, 200)
}
