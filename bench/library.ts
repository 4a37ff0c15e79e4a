// A library of 5,000 entries, all of which hold for the member.
import { ENTRY_TYPES } from '#shared/workbench/library.ts'
import type { World } from '../e2e/support/world.ts'
import { App, timed } from './support/app.ts'
import { type Figure, median, repeat } from './support/figures.ts'

const ENTRIES = 5000
const WORDS = 'Some words about the work. 支付金额以分为单位。'.repeat(10)
const ROW = 'main li a[href^="#/library/"]'

export async function* library(world: World): AsyncIterable<Figure> {
  await using app = await App.start(world)
  const briefing = async (name: string): Promise<Figure> => {
    const samples = await repeat(9, async () => {
      const start = performance.now()
      await app.call('previewBriefing', { workspace: world.workspace, title: 'A task' })
      return performance.now() - start
    })
    return { name, value: median(samples), unit: 'ms', goal: 100 }
  }
  yield await briefing('Empty library: preview a briefing')

  const ids = await repeat(ENTRIES, async (index) => {
    const type = ENTRY_TYPES[index % ENTRY_TYPES.length]
    const fields = { type, title: `entry-${index}`, description: 'When it fits', text: WORDS }
    return (await app.call('createRecord', { kind: 'entry', fields })).id
  })
  yield await briefing('Library of 5,000: preview a briefing')

  const openings = await repeat(3, async () => {
    await app.load('/inbox', 'a[href="#/library"]')
    return app.timeClick('a[href="#/library"]', ROW)
  })
  yield timed('Library of 5,000: open', openings)
  const searches = await repeat(5, (round) => {
    const search = (): Promise<void> => app.page.locator('main input[type=search]').fill(`entry-${round}`)
    return app.time(search, `main li:first-child a[href="#/library/${ids[round]}"]`)
  })
  yield timed('Library of 5,000: search', searches, 100)
}
