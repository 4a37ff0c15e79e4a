import type { Page } from '@playwright/test'
import { planOf } from '#shared/run/revision.ts'
import { button, card, expect, panel, region } from './support/browser.ts'
import { bash, call, forever, submit, write, writeAndSubmit } from './support/script.ts'
import { pressWhileComposing, test } from './support/shared-app.ts'

const chain = [
  { id: 'first', title: 'Charge endpoint', member: 'ana' },
  { id: 'second', title: 'Receipts', member: 'ana', dependsOn: ['first'] },
]

async function chooseAction(page: Page, name: string): Promise<void> {
  await button(panel(page), 'Task actions').click()
  await page.getByRole('menuitem', { name }).click()
}

test('a run is paused, stopped, discarded and archived, and says where its work is kept', async ({ page, app }) => {
  const mayGoOn = Promise.withResolvers<void>()
  app.world.model.script = async (cue) => {
    await mayGoOn.promise
    if (cue.task === 'first') return writeAndSubmit(cue)
    return cue.asked === 0
      ? [write('half.txt'), bash('sleep 600')]
      : [submit({ outcome: 'failed', summary: 'That is all.' })]
  }
  await app.open(page, `/runs/${await app.start('Stop halfway', chain)}`)
  await expect(card(page, 'Charge endpoint')).toContainText('thinking')
  await button(page, 'Pause').press('Enter')
  await expect(button(page, 'Resume')).toBeFocused()
  mayGoOn.resolve()
  await expect(card(page, 'Receipts')).toContainText('Waits for you to resume the run.')

  await card(page, 'Receipts').press('Enter')
  await expect(panel(page)).toBeFocused()
  await panel(page).getByRole('tab', { name: 'Contract' }).press('ArrowLeft')
  await expect(panel(page)).toContainText('Nobody is on this task yet')
  await page.keyboard.press('Escape')
  await expect(card(page, 'Receipts')).toBeFocused()
  await button(page, 'Resume: Receipts').click()

  await expect(card(page, 'Receipts')).toContainText('sleep 600')
  await button(page, 'Stop').click()
  await expect(card(page, 'Receipts')).toContainText('Waits for you to resume the run.')
  await page.keyboard.press('Shift+P')
  await expect(region(page, 'Failed')).toContainText('That is all.')

  await button(page, 'Discard this run').press('Enter')
  await button(page.getByRole('alertdialog'), 'Discard run').press('Enter')
  const shelf = await region(page, 'This run was discarded.').getByRole('listitem').innerText()
  expect(app.world.git('show', `${shelf}:half.txt`)).toBe('ok')

  const sidebar = page.getByRole('navigation')
  const entry = sidebar.getByRole('link', { name: 'Stop halfway' })
  await button(page, 'Archive').click()
  await expect(entry).toBeHidden()
  await button(sidebar, /^Archived/).click()
  await entry.click()
  await button(page, 'Unarchive').click()
  await expect(button(page, 'Archive')).toBeVisible()
  await expect(entry).toBeVisible()
})

test('a task is stopped, cancelled and started over, and its earlier attempt can still be read', async ({
  page,
  app,
}) => {
  app.world.model.script = (cue) => {
    if (cue.task !== 'first' || cue.asked > 1) return writeAndSubmit(cue)
    return cue.asked === 0 ? { text: 'My first idea.', calls: [write('half.txt')] } : forever()
  }
  await app.open(page, `/runs/${await app.start('Second thoughts', chain)}/tasks/first/conversation`)
  await expect.poll(() => app.world.callsAbout('first')).toHaveLength(2)
  await chooseAction(page, 'Stop task')
  await expect(region(page, 'Stopped')).toContainText('Its work is kept')

  const dialog = page.getByRole('alertdialog')
  await chooseAction(page, 'Skip task')
  await expect(dialog).toContainText('“Receipts” will go on without it.')
  await page.keyboard.press('Escape')
  await expect(button(panel(page), 'Task actions')).toBeFocused()
  await chooseAction(page, 'Cancel task')
  await expect(dialog).toContainText('This also ends “Receipts”.')
  await app.expectAccessible(page)
  await button(dialog, 'Cancel task').click()
  await expect(card(page, 'Receipts')).toContainText('cancelled')

  await chooseAction(page, 'Start over')
  await expect(card(page, 'Receipts')).toContainText('+1')
  await expect(card(page, 'Charge endpoint')).toContainText('attempt 2')
  await expect(panel(page)).toContainText('Hand-in 1 accepted')
  await expect(panel(page)).not.toContainText('My first idea.')
  await panel(page).getByRole('combobox', { name: 'Attempt' }).selectOption({ index: 0 })
  await expect(panel(page)).toContainText('My first idea.')
  await panel(page).getByRole('tab', { name: 'Checks' }).click()
  await expect(panel(page)).toContainText('Unfinished work is kept under')
})

test('a task that waits for a busy member is reassigned from its card, after seeing what follows', async ({
  page,
  app,
}) => {
  app.world.model.script = forever
  const run = await app.start('Share the load', [
    ...chain,
    { id: 'third', title: 'Refunds', member: 'ana' },
    {
      id: 'check',
      title: 'Review charges',
      kind: 'review',
      member: 'bo',
      reviews: ['second'],
      objective: 'Find defects',
      acceptance: ['None'],
    },
  ])
  await app.open(page, `/runs/${run}`)
  await expect(card(page, 'Refunds')).toContainText('Waits for ana to be free.')
  const place = await card(page, 'Refunds').boundingBox()
  const dialog = page.getByRole('dialog')
  await button(page, 'Reassign: Refunds').click()
  await dialog.getByRole('radio', { name: 'bo' }).click()
  await expect(dialog).toContainText('Changes Refunds, which has not started.')
  await button(dialog, 'Reassign').click()
  await expect(card(page, 'Refunds')).toContainText(/bo · .*thinking/)
  expect(await card(page, 'Refunds').boundingBox()).toEqual(place)

  await card(page, 'Receipts').click()
  await chooseAction(page, 'Reassign')
  await dialog.getByRole('radio', { name: 'bo' }).click()
  await expect(dialog).toContainText('could only go to an author of the work')
  await expect(button(dialog, 'Reassign')).toBeDisabled()
  await button(dialog, 'Cancel').click()

  await button(panel(page), 'Go to it: Receipts').click()
  await expect(panel(page)).toHaveAccessibleName('Charge endpoint')
  await chooseAction(page, 'Reassign')
  await dialog.getByRole('radio', { name: 'bo' }).click()
  await expect(dialog).toContainText('ana is taken off Charge endpoint.')
  await app.expectAccessible(page)
  await button(dialog, 'Reassign').click()
  await expect(panel(page)).toContainText('Waits for bo to be free.')
})

test('a message waits until the member reads it, on a phone too, and a revised contract keeps its history', async ({
  page,
  app,
}) => {
  const mayAnswer = Promise.withResolvers<void>()
  app.world.model.script = ({ step }) =>
    step > 0 ? forever() : mayAnswer.promise.then(() => ({ text: 'I will add the endpoint.', calls: [write('a.txt')] }))
  const run = await app.start('Steer', [{ ...chain[0], acceptance: ['Charges once'] }])
  await app.open(page, `/runs/${run}/tasks/first/conversation`)
  await expect(card(page, 'Charge endpoint')).toContainText('thinking')
  await expect.poll(() => app.world.callsAbout('first')).toHaveLength(1)

  await page.keyboard.type('mUse tabs, go in ')
  await pressWhileComposing(page, 'Enter')
  await pressWhileComposing(page, 'Escape')
  await page.setViewportSize({ width: 390, height: 800 })
  await expect(card(page, 'Charge endpoint')).toBeHidden()
  const field = page.getByRole('textbox', { name: 'Tell ana something…' })
  await expect(field).toHaveValue('Use tabs, go in 你你')
  await field.press('Enter')
  const sent = page.getByRole('list', { name: 'Your messages' })
  await expect(sent).toHaveText('Use tabs, go in 你你Waiting')
  mayAnswer.resolve()
  await expect(sent).toContainText('Read')
  await expect.poll(() => app.lastSeenBy('first')).toContain('Use tabs, go in 你你')
  await expect(button(panel(page), 'Send')).toBeInViewport({ ratio: 1 })
  await app.expectAccessible(page)

  await page.setViewportSize({ width: 1440, height: 900 })
  const before = await app.read(run)
  const plan = planOf(before)
  plan.tasks[0].acceptance = ['Charges at most once']
  await app.engine.call('revisePlan', { run, planRevision: before.planRevision, plan })
  await panel(page).getByRole('tab', { name: 'Contract' }).click()
  await expect(panel(page).getByRole('deletion')).toHaveText('− Charges once')
  await expect(panel(page).getByRole('insertion')).toHaveText('+ Charges at most once')
  await app.expectAccessible(page)
})

test('the palette finds tasks, gates, actions and settings, and the panes keep their widths', async ({ page, app }) => {
  // Members make suggestions only to a library that is in use.
  await app.engine.call('createRecord', { kind: 'entry', fields: { type: 'rule', title: 'A', text: 'B' } })
  const suggestion = call('library_suggest', { type: 'rule', title: 'Cents', text: 'No floats', reason: 'It bit me' })
  app.world.model.script = ({ step }) => (step === 0 ? [suggestion] : forever())
  await app.start('Payments', chain)
  await app.stage('导出报表', [{ id: 'csv', title: 'Write CSV' }])
  await app.open(page, '/')
  const palette = page.getByRole('dialog', { name: 'Search or jump' })
  const choose = async (search: string, first: string): Promise<void> => {
    await page.keyboard.press('ControlOrMeta+k')
    await palette.getByRole('combobox').fill(search)
    await expect(palette.getByRole('option', { selected: true })).toContainText(first)
    await page.keyboard.press('Enter')
    await expect(palette).toBeHidden()
  }

  await button(page, /^Search or jump/).click()
  await pressWhileComposing(page, 'Escape')
  await expect(palette).toContainText('Nothing has all of those words')
  await page.keyboard.press('Escape')
  await choose('报表', 'Plan to approve')
  await expect(region(page, 'Plan to approve')).toBeFocused()
  await choose('cents', 'Suggestion · Cents')
  await expect(region(page, 'Suggestion: Cents')).toBeFocused()
  await button(page, 'Reject').click()
  await expect(region(page, 'Suggestion: Cents')).toBeHidden()
  await choose('endpoint charge', 'Charge endpoint')
  await expect(panel(page)).toBeFocused()
  await choose('pause', 'Pause')
  await expect(button(page, 'Resume')).toBeVisible()
  await choose('theme dark', 'Theme: Dark')
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
  await page.keyboard.press('ControlOrMeta+k')
  await app.expectAccessible(page)
  await page.keyboard.press('Escape')
  await expect(panel(page)).toBeFocused()
  await page.keyboard.press('Shift+?')
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Pause or resume')
  await app.expectAccessible(page)
  await page.keyboard.press('Escape')

  const widths = () =>
    Promise.all([page.getByRole('navigation'), panel(page)].map(async (pane) => (await pane.boundingBox())!.width))
  const [sidebar, side] = await widths()
  const { x } = (await page.getByRole('separator', { name: 'Width of the panel' }).boundingBox())!
  await page.mouse.move(x + 1, 400)
  await page.mouse.down()
  await page.mouse.move(x - 119, 400, { steps: 4 })
  await page.mouse.up()
  await page.getByRole('separator', { name: 'Width of the sidebar' }).press('ArrowRight')
  const resized = [expect.closeTo(sidebar + 72, -1), expect.closeTo(side + 120, -1)]
  await expect.poll(widths).toEqual(resized)
  await page.reload()
  await expect.poll(widths).toEqual(resized)
})

test('the strip keeps working members in sight among 32, and shows as unknown one whose DSH has gone', async ({
  page,
  app,
}) => {
  app.world.model.script = ({ step }) => (step === 0 ? [write('a.txt')] : forever())
  const members = Array.from({ length: 32 }, (_, index) => ({
    name: `m${index + 1}`,
    role: 'backend',
    model: 'deepseek-v4-pro',
  }))
  await page.setViewportSize({ width: 1024, height: 700 })
  await app.open(
    page,
    `/runs/${await app.start('Outlast DSH', [{ id: 'a', title: 'Survive', member: 'm32' }], members)}`,
  )
  const worker = page.getByRole('list', { name: 'Members' }).getByRole('listitem').filter({ hasText: 'm32' })
  await expect(worker).toContainText(/backend[\d.]+k?deepseek-v4-pro/)
  await expect(worker.getByRole('img')).toHaveAccessibleName('working')

  await app.world.killDsh()
  await expect(card(page, 'Survive')).toContainText('Waits for DSH to be connected.')
  await expect(worker).toContainText('unknown')
  await expect(page.getByRole('main').locator('header')).toContainText('waiting for DSH')
  await expect(page.getByRole('navigation').getByRole('img', { name: 'waiting for DSH' })).toBeVisible()
  await button(page, /^\d+ more$/).click()
  await expect(page.getByRole('row').filter({ hasText: 'idle' })).toHaveCount(31)
  await app.expectAccessible(page)
  await page.keyboard.press('Escape')

  app.world.model.script = () => [submit()]
  await button(page, 'Connect: Survive').click()
  await expect(region(page, 'Ready to deliver')).toContainText('1 file changed')
})
