// The app while 32 members stream, and while they all wait.
import { setTimeout as sleep } from 'node:timers/promises'
import { bash } from '../e2e/support/script.ts'
import { until, type World } from '../e2e/support/world.ts'
import { App } from './support/app.ts'
import { type Figure, p95, timeOf } from './support/figures.ts'
import { grid, seeded } from './support/plans.ts'
import { cpuMsOf } from './support/usage.ts'

const MEMBERS = 32
const [STREAMING_MS, IDLE_MS] = [20_000, 10_000]
/** Twenty pieces a second, each of 48 characters. */
const CHARACTERS_A_MS = 0.96

const random = seeded(1)

export async function* load(world: World): AsyncIterable<Figure> {
  const { model } = world
  model.script = () => {
    const durationMs = 2000 + random(4000)
    const text = 'word '.repeat((durationMs * CHARACTERS_A_MS) / 5)
    return { text, durationMs, calls: [bash(`sleep 1 # call-${model.calls.length - 1}.`)] }
  }
  await using app = await App.start(world)
  const run = await app.startRun(grid(MEMBERS, 2, MEMBERS))
  await app.load(`/runs/${run}`, '[data-node]')
  await until(() => new Set(model.calls.map(({ task }) => task)).size === MEMBERS, 'every member to be at work')

  const sightings = await watchForCalls(app)
  for (const [method, waits] of await timeReads(app, run))
    yield { name: `32 members streaming: ${method}, p95`, value: p95(waits), unit: 'ms', goal: 20 }
  const delays = (await sightings()).map(
    ([call, at]) => at - performance.timeOrigin - (model.calls[call]?.answeredAt ?? Number.NaN),
  )
  yield { name: "32 members streaming: a model's call to the screen, p95", value: p95(delays), unit: 'ms', goal: 100 }

  let waiting = 0
  model.script = () => new Promise(() => void waiting++)
  await until(() => waiting === MEMBERS, 'every member to wait')
  await sleep(IDLE_MS / 2)
  const [engine, browser] = [cpuMsOf(app.enginePid), await app.cpuMs()]
  await sleep(IDLE_MS)
  const share = (ms: number): Omit<Figure, 'name'> => ({ value: (100 * ms) / IDLE_MS, unit: '%', goal: 1 })
  yield { name: '32 members waiting: the engine, of a core', ...share(cpuMsOf(app.enginePid) - engine) }
  yield { name: '32 members waiting: the browser, of a core', ...share((await app.cpuMs()) - browser) }
}

async function timeReads({ call }: App, run: string): Promise<Map<string, number[]>> {
  const reads = {
    snapshot: () => call('snapshot', {}),
    getRun: () => call('getRun', { run }),
    getEvents: () => call('getEvents', { run }),
    getNews: () => call('getNews', {}),
    getConversation: () => call('getConversation', { run, task: `t${1 + random(MEMBERS)}` }),
    listSessions: () => call('listSessions', { count: 100 }),
  }
  const waits = new Map<string, number[]>()
  for (const end = performance.now() + STREAMING_MS; performance.now() < end;) {
    for (const [method, read] of Object.entries(reads)) {
      waits.set(method, [...(waits.get(method) ?? []), await timeOf(read)])
      await sleep(25)
    }
  }
  return waits
}

/** By the number of the model call that ordered it, when the frame that first showed a command ended. */
async function watchForCalls({ page }: App): Promise<() => Promise<[call: number, at: number][]>> {
  const seen = await page.evaluateHandle(() => {
    const shown = (): number[] =>
      [...document.body.textContent.matchAll(/call-(\d+)\./g)].map(([, call]) => Number(call))
    const known = new Set(shown())
    const times: [number, number][] = []
    new MutationObserver(() => {
      for (const call of shown().filter((one) => !known.has(one))) {
        known.add(call)
        requestAnimationFrame(() => setTimeout(() => times.push([call, performance.timeOrigin + performance.now()])))
      }
    }).observe(document.body, { subtree: true, childList: true, characterData: true })
    return times
  })
  return () => seen.jsonValue()
}
