// Reading what a run changed, and sending comments back.
import type { Locator, Page } from '@playwright/test'
import { button, card, expect, expectAccessible, openApp, panel, region, startRun, test } from './support/browser.ts'
import { bash, submit, write } from './support/script.ts'
import { until, World } from './support/world.ts'

const MONEY = `// Amounts are whole cents.
export function format(cents: number): string {
  return (cents / 100).toFixed(2)
}
`
const CHARGE = `import { ledger } from '../ledger.ts'

/** Charges a card once for each key. */
export async function charge(key: string, cents: number): Promise<Receipt> {
  if (await ledger.has(key)) return ledger.get(key)
  const receipt = { key, cents, note: '<img src=x onerror=alert(1)>' }
  await ledger.insert(receipt)
  return receipt
}
`
const members = [{ name: 'ana' }, { name: 'bo' }]

let world: World
test.beforeAll(async () => {
  world = await World.connected({ files: { 'src/money.ts': MONEY, 'notes.txt': 'kept\n'.repeat(20) } })
})
test.afterAll(() => world.close())

const file = (scope: Page | Locator, path: string): Locator => scope.getByRole('article', { name: path, exact: true })
const tab = (page: Page, name: string): Locator => page.getByRole('tab', { name }).first()

test('comments on lines, by mouse and by keys, become a repair for each author', async ({ page }) => {
  const parts = {
    charge: [write('src/pay/charge.ts', CHARGE)],
    tidy: [bash(`sed -i 's/toFixed(2)/toLocaleString()/' src/money.ts; mv notes.txt 笔记.txt`)],
    assets: [bash('mkdir web; printf "\\0\\1" > web/logo.png; seq 1 400000 > web/huge.txt; seq 1 9000 > web/long.txt')],
  }
  world.model.script = ({ task }) => [...(parts[task] ?? [write(`${task}.txt`)]), submit()]
  await openApp(page, world)
  await startRun(page, world, {
    goal: 'Take payments',
    members,
    tasks: [
      { id: 'charge', title: 'Charge endpoint', member: 'ana' },
      { id: 'tidy', title: 'Format money', member: 'bo' },
      { id: 'assets', title: 'Add assets', member: 'bo' },
    ],
  })
  await tab(page, 'Changes').click()
  await expect(button(page, 'Deliver')).toBeVisible()
  const tree = page.getByRole('tree')
  const [charge, money] = [file(page, 'src/pay/charge.ts'), file(page, 'src/money.ts')]

  await test.step('code is coloured, and stays text', async () => {
    await expect(charge.getByText('export', { exact: true })).toHaveAttribute('style', /keyword/)
    await expect(charge).toContainText('<img src=x onerror=alert(1)>')
  })

  await test.step('files without lines say why, and a long one is drawn only near the view', async () => {
    await expect(file(page, 'web/logo.png')).toContainText('A binary file (2 B)')
    await expect(file(page, 'web/huge.txt')).toContainText('too large to show (the file is 2.69 MB)')
    await expect(button(file(page, 'web/long.txt'), 'Comment on line 1')).toBeAttached()
    expect(await page.locator('[data-line]').count()).toBeLessThan(500)
    await tree.getByRole('treeitem', { name: '笔记.txt' }).click()
    await expect(file(page, '笔记.txt')).toContainText('notes.txt → 笔记.txtRenamed, with no line changed.')
    await expect(button(page, 'Comment on line 9000')).toBeInViewport()
    await page.getByLabel('Filter files').fill('SRC/')
    await expect(tree.getByRole('treeitem')).toHaveText([/src/, /pay/, /charge\.ts\+9/, /money\.ts\+1 −1/])
  })

  await test.step('by mouse', async () => {
    await button(charge, 'Comment on line 5').click()
    await page.keyboard.type('Two requests race')
    await charge.getByRole('textbox').dispatchEvent('keydown', { key: 'Enter', isComposing: true })
    await button(charge, 'Save').click()
    await button(charge, 'Edit the comment').click()
    await page.keyboard.type(' here. Use a unique index.\n')
    await button(charge, 'Comment on line 1').click()
    await page.keyboard.type('Second thoughts\n')
    await button(charge, 'Delete the comment').first().click()
  })

  await test.step('by keys', async () => {
    await tree.press('End')
    for (const key of ['Enter', 'ArrowDown', 'j', 'j']) await page.keyboard.press(key)
    await expect(button(money, 'Comment on removed line 3')).toBeFocused()
    await page.keyboard.press('Enter')
    await page.keyboard.type('Keep two decimals')
  })

  await test.step('nothing typed is lost to another tab or a reload', async () => {
    await tab(page, 'Graph').click()
    await page.goBack()
    await page.reload()
    await expect(money.getByRole('textbox')).toHaveValue('Keep two decimals')
    await expect(charge).toContainText('Two requests race here. Use a unique index.')
    await expect(button(page, '2 unsent comments')).toBeVisible()
    await expectAccessible(page)
  })

  await button(page, 'Send').click()
  await expect(region(page, 'Sent to').getByRole('listitem')).toHaveText([
    /Repair: Charge endpoint.*ana · completed/,
    /Repair: Format money.*bo · completed/,
  ])
  const [toAna, toBo] = ['charge', 'tidy'].map((id) => world.callsAbout(`${id}-repair-1`)[0]?.text)
  expect(toAna).toMatch(/charge\.ts:5 `if \(await.*Use a unique index/)
  expect(toAna).not.toContain('Second thoughts')
  expect(toBo).toMatch(/money\.ts:3 -`return.*Keep two decimals/)

  await page.getByLabel('Whose changes').selectOption('Repair: Format money')
  await expect(tree.getByRole('treeitem')).toHaveText([/tidy-repair-1\.txt/])
  await button(page, 'Deliver').click()
  await expect(region(page, 'Delivered to main')).toBeVisible()
  await expect(file(page, 'tidy-repair-1.txt')).toContainText('ok')
  await expect(page.locator('[data-line]')).toHaveCount(0)
})

test("a working task's changes grow in its panel, and a comment goes to its member", async ({ page }) => {
  let allowed = 0
  world.model.script = async ({ step }) => {
    await until(() => allowed >= step, `step ${step}`)
    return [[write('first.py', 'print("one")\n')], [write('second.py', 'print("two")\n')]][step] ?? [submit()]
  }
  await openApp(page, world)
  await startRun(page, world, { goal: 'Print', members, tasks: [{ id: 'print', title: 'Print numbers' }] })
  await card(page, 'Print numbers').click()
  await panel(page).getByRole('tab', { name: 'Changes' }).click()
  await button(file(panel(page), 'first.py'), 'Comment on line 1').click()
  await page.keyboard.press('Escape')
  await expect(panel(page).getByRole('textbox', { name: 'Comment' })).toBeHidden()
  await page.keyboard.press('Enter')
  await page.keyboard.type('Use digits\n')
  allowed = 1
  await expect(file(panel(page), 'second.py')).toContainText('print("two")')

  await button(page, 'Open full size').click()
  await expect(panel(page)).toBeHidden()
  await expect(page.getByLabel('Whose changes')).toHaveValue('print')
  await button(page, 'Send').click()
  await expect(region(page, 'Sent to')).toContainText('Print numbers')
  allowed = Infinity
  await expect(button(page, 'Deliver')).toBeVisible()
  expect(world.callsAbout('print').at(-1)?.text).toContain('first.py:1 `print("one")`: Use digits')
})
