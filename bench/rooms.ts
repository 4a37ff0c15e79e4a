// Opening, scrolling and posting in one room of 100,000 messages, half of them answers to a mention.
import fs from 'node:fs'
import { required } from '#shared/run/lookup.ts'
import type { World } from '../e2e/support/world.ts'
import { openDatabase } from '../src-main/store/database.ts'
import { Records } from '../src-main/store/records.ts'
import { PostLog } from '../src-main/workbench/rooms/post-log.ts'
import { Talk } from '../src-main/workbench/rooms/talk.ts'
import { App, timed } from './support/app.ts'
import { type Figure, repeat } from './support/figures.ts'
import { seeded } from './support/plans.ts'

const POSTS = 100_000
const GOAL_MS = 100
const NAME = `Room of ${POSTS.toLocaleString('en')} messages`
const post = (seq: number): string => `[role=log] [data-index="${seq - 1}"][aria-busy=false]`

function fill(dataFolder: string): void {
  const random = seeded(1)
  const prose = (most: number): string =>
    Array.from({ length: 3 + random(most) }, () => `word${random(20_000)}`).join(' ')
  fs.mkdirSync(dataFolder, { recursive: true })
  const database = openDatabase(dataFolder)
  const records = new Records(database, Date.now)
  const talk = new Talk(new PostLog(database), records, Date.now)
  records.together(() => {
    const { id } = records.create('member', { name: 'talker' })
    records.create('room', { name: 'Quiet' }, 'quiet')
    records.create('room', { name: 'Long', members: [id] }, 'long')
    for (let seq = 1; seq < POSTS; seq += 2) {
      talk.say({ room: 'long', text: `@talker ${prose(20)}` })
      talk.answer(
        required(talk.log.openWakes('long')[0], 'a wake'),
        `${prose(40)}\n\n- **${prose(2)}**\n- \`${prose(2)}\``,
      )
    }
  })
  database.close()
}

export async function* rooms(world: World): AsyncIterable<Figure> {
  fill(world.dataFolder)
  await using app = await App.start(world)
  const { page } = app
  const opening = await repeat(5, async () => {
    await app.load('/rooms/quiet', 'textarea')
    return app.timeClick('a[href="#/rooms/long"]', post(POSTS))
  })
  yield timed(`${NAME}: open`, opening, GOAL_MS)

  const log = page.getByRole('log')
  const jumps = await repeat(5, (round) => {
    const jump = (): Promise<void> =>
      log.evaluate((list, part) => list.scrollTo({ top: part * list.scrollHeight }), (round + 1) / 7)
    return log
      .evaluate((list) => list.querySelectorAll('article').forEach((row) => row.classList.add('old')))
      .then(() => app.time(jump, '[role=log] article[aria-busy=false]:not(.old)'))
  })
  yield timed(`${NAME}: scroll to a part not yet read`, jumps, GOAL_MS)
  const slowest = await log.evaluate(async (list) => {
    let longest = 0
    for (let frame = 0; frame < 180; frame++) {
      const start = performance.now()
      list.scrollBy({ top: -60 })
      await new Promise(requestAnimationFrame)
      longest = Math.max(longest, performance.now() - start)
    }
    return longest
  })
  yield { name: `${NAME}: scroll up, slowest of 180 frames`, value: slowest, unit: 'ms', goal: GOAL_MS }

  await app.load('/rooms/long', post(POSTS))
  const posting = await repeat(5, async (round) => {
    await page.locator('textarea').fill('One more')
    return app.time(() => page.keyboard.press('Enter'), post(POSTS + round + 1))
  })
  yield timed(`${NAME}: post`, posting, GOAL_MS)
}
