import path from 'node:path'
import { button, card, expect, expectAccessible, openApp, pastePlan, region, test } from './support/browser.ts'
import { World } from './support/world.ts'

const FAULTY_PLAN = `goal: Go round in circles
members:
  - { name: ana, role: backend }
tasks:
  - { id: a, title: A, dependsOn: [b] }
  - { id: b, title: B, dependsOn: [a] }
  - { id: c, title: C, member: nobody }
  - { id: d, title: D, dependsOm: [a] }
`

test('a faulty plan is refused with every fault and its place, and the text is kept', async ({ page }) => {
  await using world = await World.create()
  await openApp(page, world)
  await pastePlan(page, world.workspace, FAULTY_PLAN)

  const faults = page.getByRole('alert').getByRole('listitem')
  await expect(faults).toHaveCount(3)
  await expect(faults.filter({ hasText: 'nobody' })).toContainText(/line 7, column \d+ · tasks\[2\]\.member/)
  await expect(faults.filter({ hasText: 'dependsOm' })).toContainText('line 8')
  await expect(page.getByRole('navigation')).toContainText('None yet')
  await expectAccessible(page)
  await page.reload()
  await expect(page.getByLabel('Plan text')).toHaveValue(FAULTY_PLAN)
})

test('a plain folder is made a repository on request, and the example plan is sound', async ({ page }) => {
  await using world = await World.create()
  const folder = path.dirname(world.put('../notes/todo.txt', 'milk\n'))
  world.put('../notes/.env', 'KEY=1\n')
  await openApp(page, world, '/new')
  await page.getByLabel('Repository folder').fill(folder)
  await page.getByRole('radio', { name: 'Paste text' }).click()
  await button(page, /Start from an example/).click()
  await button(page, 'Review the plan').click()
  await button(page, 'Make it a repository').click()

  await expect(card(page, 'Write CONTRIBUTING.md')).toContainText('Waits for you to approve the plan.')
  await expect(region(page, 'Members cannot work until DSH is connected.')).toBeVisible()
  expect(world.git('-C', folder, 'ls-files')).toBe('todo.txt')
})

test('the Enter that picks an input method’s candidate submits nothing', async ({ page }) => {
  await using world = await World.create()
  await openApp(page, world, '/new')
  await page.getByLabel('Repository folder').fill(world.workspace)
  await button(page, 'Choose folder…').click()
  const dialog = page.getByRole('dialog')
  const field = dialog.getByLabel('Path')
  await expect(dialog).toContainText('No folders in here')
  await field.fill(world.root)

  const browser = await page.context().newCDPSession(page)
  await browser.send('Input.imeSetComposition', { text: 'xiang', selectionStart: 5, selectionEnd: 5 })
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  await browser.send('Input.insertText', { text: '项目' })
  await expect(field).toHaveValue(/项目$/)
  await expect(dialog.getByRole('alert')).toBeHidden()

  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('alert')).toContainText('项目')
  await page.keyboard.press('Escape')
  await expect(dialog).toBeHidden()
})

test('choosing a workspace narrows the runs, and is where the next one starts', async ({ page }) => {
  await using world = await World.create()
  const other = world.createRepository('other')
  await openApp(page, world)
  for (const [goal, repository] of Object.entries({ Here: world.workspace, There: other })) {
    await pastePlan(page, repository, {
      goal,
      members: [{ name: 'ana', role: 'docs' }],
      tasks: [{ id: 'a', title: 'A' }],
    })
    await expect(page.getByRole('heading', { name: goal })).toBeVisible()
  }
  const sidebar = page.getByRole('navigation')
  await button(sidebar, 'All workspaces').click()
  await page.getByRole('menuitemradio', { name: /^other/ }).click()
  await expect(sidebar.getByRole('listitem')).toHaveText(['There'])
  await button(sidebar, 'New run').click()
  await expect(page.getByLabel('Repository folder')).toHaveValue(other)

  await button(sidebar, 'other').click()
  await expectAccessible(page)
  await page.getByRole('menuitem', { name: 'Take other off this list' }).click()
  await expect(button(page, 'other')).toHaveCount(0)
  await expect(sidebar.getByRole('listitem')).toHaveText(['There', 'Here'])
})

test('a goal and its files outlast a refusal and a visit elsewhere, and a hard gate waits for a tier', async ({
  page,
}) => {
  await using world = await World.create()
  await openApp(page, world, '/settings')
  await page.getByRole('radiogroup', { name: 'Choice of tier' }).getByRole('radio').last().click()
  const sidebar = page.getByRole('navigation')
  await button(sidebar, 'New run').click()
  const goal = page.getByLabel('What do you want done?')
  await page.getByLabel('Repository folder').fill(world.workspace)
  await goal.fill('给订单加上退款')
  await goal.evaluate((box) => {
    const holding = (name: string, size: number) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([new Uint8Array(size)], name))
      return transfer
    }
    box.dispatchEvent(new ClipboardEvent('paste', { clipboardData: holding('pasted.png', 5_900_000), bubbles: true }))
    box.dispatchEvent(new DragEvent('drop', { dataTransfer: holding('dropped.md', 1), bubbles: true }))
  })
  const files = page.getByRole('list', { name: 'Attached files' }).getByRole('listitem')
  await expect(files).toHaveCount(2)
  await page.locator('input[type=file]').setInputFiles(world.put('../big.txt', 'x'.repeat(200_000)))
  await expect(page.getByRole('alert')).toContainText('With big.txt, the attached files would pass 6 MB')

  await page.getByRole('combobox', { name: 'Template' }).selectOption('expert')
  await goal.press('ControlOrMeta+Enter')
  await expect(page.getByRole('alert').last()).toContainText(/choose the tier yourself.*standard.*退款/)
  await expectAccessible(page)
  await page.goBack()
  await button(sidebar, 'New run').click()
  await expect(goal).toHaveValue('给订单加上退款')
  await expect(files).toHaveCount(2)

  await page.getByRole('radio', { name: 'Quick' }).click()
  await page.getByLabel('Documents only').check()
  await goal.press('ControlOrMeta+Enter')
  await expect(page.getByRole('list', { name: 'Phases' }).getByRole('listitem')).toHaveText([
    /Clarify/,
    /Design/,
    /Deliver/,
  ])
})
