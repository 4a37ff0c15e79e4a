import fs from 'node:fs'
import { button, card, expect, openApp, panel, region, test } from './support/browser.ts'
import { World } from './support/world.ts'

test('the demo runs from a sentence to delivery with no DSH of the user’s, and says that its model is scripted', async ({
  page,
}) => {
  await using world = await World.create()
  world.prepareDemo()
  await openApp(page, world, '/demo')
  await expect(page.getByText('Demo: the model is scripted')).toBeVisible()
  await expect(card(page, 'Document settling up')).toBeVisible()
  await button(page, 'Approve').click()
  await expect(region(page, 'Plan to approve')).toBeHidden()

  await card(page, 'Read amounts as banks write them').click()
  await panel(page).getByRole('tab', { name: 'Checks' }).click()
  await expect(panel(page).getByRole('article', { name: 'Hand-in 1 refused' })).toContainText('1998')
  await expect(panel(page).getByRole('article', { name: 'Hand-in 2 accepted' })).toBeVisible()
  for (const each of await page.locator('[data-node]').all()) await expect(each).toBeInViewport({ ratio: 0.99 })

  await button(region(page, 'Ready to deliver'), 'Deliver').click({ timeout: 90_000 })
  await expect(region(page, 'Delivered to main')).toBeVisible()
  await expect(page.getByText('Demo: the model is scripted')).toBeVisible()
  expect(fs.existsSync(world.dshHome)).toBe(false)
})
