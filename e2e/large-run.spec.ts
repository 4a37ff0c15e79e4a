// The page at the largest plan that the engine accepts by default. Its speed is measured in bench/.
import { button, expect, openApp, panel, pastePlan, region, test } from './support/browser.ts'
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

test('a graph of 200 tasks draws what is in sight, and holds still while its tasks move', async ({ page }) => {
  await using world = await World.connected({ latencyMs: 1000 })
  await openApp(page, world)
  await pastePlan(page, world.workspace, plan)
  const cards = page.locator('.react-flow__node')
  const last = page.locator('[data-node=delivery]')
  await last.press('Enter')
  await expect(panel(page)).toHaveAccessibleName('Deliver to main')
  await expect(last).toBeInViewport()
  await page.keyboard.press('Escape')
  expect(await cards.count()).toBeLessThan(TASKS / 2)

  await test.step('Tab goes on to cards that were out of sight', async () => {
    const reached = new Set<string | null>()
    for (let step = 0; step < 6 * ROW; step++) {
      await page.keyboard.press('Shift+Tab')
      reached.add(await page.locator(':focus').getAttribute('data-node'))
    }
    expect(reached).toEqual(new Set(plan.tasks.slice(-6 * ROW).map(({ id }) => `task:${id}`)))
  })

  await test.step('from afar it is a sketch, and a click looks closer', async () => {
    await button(page, 'Approve').click()
    await expect(region(page, 'Plan to approve')).toBeHidden()
    await button(page, 'Fit the whole graph').click()
    await expect(page.locator('[data-sketch=good]')).toBeVisible()
    await button(page, 'Pause').click()
    await expect(button(page, 'Resume')).toBeVisible()
    const { x, y, width } = await region(page, 'Task graph').boundingBox()
    await page.mouse.click(x + width / 2, y + 40)
    await expect(page.locator('[data-sketch]')).toHaveCount(0)
  })

  const places = (): Promise<(string | null)[]> =>
    cards.evaluateAll((all) => all.map((one) => one.getAttribute('style')))
  const [before, landed] = [await places(), cards.filter({ hasText: '+1' })]
  const landedBefore = await landed.count()
  await button(page, 'Resume').click()
  await expect.poll(() => landed.count()).toBeGreaterThan(landedBefore)
  expect(await places()).toEqual(before)
})
