import { expect } from './support/browser.ts'
import { pressWhileComposing, test } from './support/shared-app.ts'

test('the code search opens on the overview, and Enter copies the place of a hit', async ({ app, page, context }) => {
  const workspace = app.world.createRepository('tea-shop', {
    'README.md': '# Shop\n\nSells tea.\n',
    'billing.js': '// 你的账单\nfunction sendInvoice(html = "<b>") {}\n',
    'till.js': 'send_invoice()\n',
  })
  await app.engine.call('addWorkspace', { path: workspace })
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await app.open(page, '/')
  await expect(page.getByTitle('Switch workspace')).toBeVisible()
  await page.keyboard.type('gc')
  const dialog = page.getByRole('dialog', { name: 'Search the code' })
  await dialog.getByLabel('Repository').selectOption(workspace)
  await expect(dialog).toContainText('Sells tea.')
  await app.expectAccessible(page)

  const [field, hits] = [dialog.getByPlaceholder('A path'), dialog.getByRole('listbox').getByRole('option')]
  await field.fill('send invoice')
  await expect(hits).toHaveText([/billing\.js:2.*"<b>"/, /till\.js:1/])
  await app.expectAccessible(page)
  await field.press('ArrowDown')
  await field.press('Enter')
  await expect(dialog).toContainText('Copied till.js:1')

  await field.fill('absent')
  await expect(dialog).toContainText('No committed file holds all of these words.')
  await field.fill('账单')
  await expect(hits).toHaveText([/billing\.js:1/])
  await pressWhileComposing(page, 'Enter')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('till.js:1')
})
