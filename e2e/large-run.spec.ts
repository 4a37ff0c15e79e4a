// The page at the largest plan that the engine accepts. The timings are printed, and only a gross slowdown fails.
import { button, expect, openApp, panel, pastePlan, test } from './support/browser.ts'
import { World } from './support/world.ts'

const TASKS = 200
const ROW = 10

const plan = {
  goal: 'Two hundred tasks',
  members: Array.from({ length: 4 }, (_, index) => ({ name: `m${index}`, role: 'backend' })),
  tasks: Array.from({ length: TASKS }, (_, index) => ({
    id: `t${index}`,
    title: `Task ${index}`,
    dependsOn: index < ROW ? [] : [`t${index - ROW}`, `t${index - (index % ROW) - ROW + ((index + 1) % ROW)}`],
  })),
}

/** From a click on a card to the frame after it, in the page's own clock. */
const TIME_CLICKS = `(async () => {
  const times = []
  for (const card of [...document.querySelectorAll('[data-node]')].slice(0, 21)) {
    const start = performance.now()
    card.click()
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    times.push(performance.now() - start)
  }
  return times.sort((a, b) => a - b).map(Math.round)
})()`

test('a graph of 200 tasks answers clicks, and holds still while its tasks move', async ({ page }) => {
  await using world = await World.connected({ latencyMs: 1000 })
  await openApp(page, world)
  await pastePlan(page, world.workspace, plan)
  const cards = page.locator('.react-flow__node')
  const places = (): Promise<(string | null)[]> =>
    cards.evaluateAll((all) => all.map((one) => one.getAttribute('style')))
  await expect(cards).toHaveCount(TASKS + 1)
  const before = await places()

  const times = await page.evaluate<number[]>(TIME_CLICKS)
  console.log(`Click to frame at ${TASKS} tasks: median ${times[10]} ms, worst ${times.at(-1)} ms`)
  expect(times[10]).toBeLessThan(500)

  const last = page.locator('[data-node=delivery]')
  await last.press('Enter')
  await expect(panel(page)).toHaveAccessibleName('Deliver to main')
  await expect(last).toBeInViewport()
  await button(page, 'Approve').click()
  await expect(cards.filter({ hasText: '+1' }).first()).toBeAttached()
  expect(await places()).toEqual(before)
})
