// Opening, scrolling and searching one long conversation, on generated logs with a frame for each step.
import { required } from '#shared/run/lookup.ts'
import { appendLog, asked, frameOf, header, ran, replied } from '../e2e/support/session-logs.ts'
import type { World } from '../e2e/support/world.ts'
import { App, timed, type Timing } from './support/app.ts'
import { type Figure, repeat } from './support/figures.ts'
import { seeded } from './support/plans.ts'

const ROW = '[aria-label=Conversation] [data-index]'
const SCROLLED_FRAMES = 180

const random = seeded(1)
const prose = (words: number): string => Array.from({ length: words }, () => `word${random(20_000)}`).join(' ')
const step = (): Buffer => frameOf([replied(prose(30)), ...ran(prose(5), prose(60))])

export async function* conversation(world: World): AsyncIterable<Figure> {
  await using app = await App.start(world)
  for (const events of [5000, 100_000]) {
    const name = `Conversation of ${events.toLocaleString('en')} events`
    const steps = Buffer.concat(Array.from({ length: events / 3 }, step))
    const [atEnd, atHit] = [`end${events}`, `hit${events}`]
    for (const session of [atEnd, atHit]) {
      appendLog(world.dshHome, session, [header(session), asked('A long one')])
      appendLog(world.dshHome, session, steps)
    }
    await app.call('searchSessions', { text: 'absent', waits: true })
    const open = async (route: string): Promise<Timing> => {
      await app.load('/sessions', `a[href="#/sessions/${atEnd}"]`)
      return app.time(() => app.page.evaluate((hash) => (location.hash = hash), `/sessions/${route}`), ROW)
    }

    yield timed(`${name}: open at its end, the first time`, [await open(atEnd)], 200)
    yield timed(`${name}: open at its end again`, await repeat(3, () => open(atEnd)), 200)
    yield { name: `${name}: scroll up`, value: await scrollUp(app), unit: 'fps', goal: 50 }
    yield timed(`${name}: open at a hit half way, the first time`, [await open(`${atHit}/${events / 2}`)], 200)
    yield timed(
      `${name}: open at another hit`,
      await repeat(3, (round) => open(`${atHit}/${(events / 5) * (round + 1)}`)),
      200,
    )

    const start = performance.now()
    const waits: number[] = []
    const finding = app.call('findMessages', { place: { session: atEnd }, text: 'word17 ' }).then(() => true)
    do {
      const asking = performance.now()
      await app.call('getNews', {})
      waits.push(performance.now() - asking)
    } while (!(await Promise.race([finding, Promise.resolve(false)])))
    yield { name: `${name}: find`, value: performance.now() - start, unit: 'ms', goal: 100 }
    const p95 = required(waits.toSorted((a, b) => a - b)[Math.floor(waits.length * 0.95)], 'a call')
    yield { name: `${name}: another call meanwhile, p95`, value: p95, unit: 'ms', goal: 20 }
  }
}

/** Frames a second, over enough rows that earlier ones have to be fetched. */
function scrollUp({ page }: App): Promise<number> {
  return page.locator('section[aria-label=Conversation]').evaluate(async (list, frames) => {
    const start = performance.now()
    for (let frame = 0; frame < frames; frame++) {
      list.scrollBy({ top: -60 })
      await new Promise(requestAnimationFrame)
    }
    return (1000 * frames) / (performance.now() - start)
  }, SCROLLED_FRAMES)
}
