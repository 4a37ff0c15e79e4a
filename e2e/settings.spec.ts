import { button, expect, expectAccessible, openApp, test } from './support/browser.ts'
import { World } from './support/world.ts'

test('a setting is saved at once, and a wrong one is refused with its cause', async ({ page }) => {
  await using world = await World.create()
  await openApp(page, world, '/settings')
  const members = page.getByLabel('Members at once')
  await members.fill('0')
  await members.press('Enter')
  await expect(page.getByRole('alert')).toBeVisible()
  await expect(members).toHaveAttribute('aria-invalid', 'true')

  await members.fill('3')
  await members.press('Enter')
  await expect(page.getByRole('alert')).toBeHidden()
  await page.reload()
  await expect(members).toHaveValue('3')
})

test('the language and the theme follow the system until they are chosen', async ({ page }) => {
  await using world = await World.create()
  await openApp(page, world, '/settings')
  const body = page.locator('body')
  await expect(body).toHaveCSS('background-color', 'rgb(255, 255, 255)')
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect(body).toHaveCSS('background-color', 'rgb(20, 22, 25)')
  await expect(page.getByRole('list', { name: 'Health check' })).toContainText('DSH is not installed')
  await expectAccessible(page)
  await page.getByRole('radio', { name: 'Light' }).click()
  await expect(body).toHaveCSS('background-color', 'rgb(255, 255, 255)')

  await page.getByRole('radio', { name: '简体中文' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('设置')
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN')
  await expectAccessible(page)
})

test('the default model comes from DSH’s catalogue, and DSH can be disconnected', async ({ page }) => {
  await using world = await World.connected()
  await openApp(page, world, '/settings')
  const model = page.getByLabel('Default model')
  await expect(model.getByRole('option', { name: /v4.pro/i })).toBeAttached()
  await model.selectOption({ label: await model.getByRole('option', { name: /v4.pro/i }).innerText() })
  await expect(model).toHaveValue(/v4-pro$/)
  await page.getByLabel('Reasoning effort').selectOption('max')
  await expect(page.getByLabel('Reasoning effort')).toHaveValue('max')

  await button(page, 'Disconnect').click()
  await button(page.getByRole('alertdialog'), 'Disconnect').click()
  await expect(page.getByRole('list', { name: 'Health check' })).toContainText('The bridge is not installed')
  await expect(model).toHaveValue(/v4-pro$/)
  expect(world.bridgedPids()).toEqual([])
})
