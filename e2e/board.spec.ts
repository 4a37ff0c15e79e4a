import fs from 'node:fs'
import path from 'node:path'
import type { Page } from '@playwright/test'
import type { Stored } from '#shared/workbench/records.ts'
import { button, expect, panel, region } from './support/browser.ts'
import { call, submit, write } from './support/script.ts'
import { type App, pressWhileComposing, test } from './support/shared-app.ts'

const tile = (page: Page, title: string) => page.locator('[data-card]').filter({ hasText: title })
const stageOf = (page: Page, title: string) => tile(page, title).locator('[data-stage]')
const dialog = (page: Page) => page.getByRole('dialog')
const create = (app: App, kind, fields: object): Promise<Stored> =>
  app.engine.call('createRecord', { kind, fields: { ...fields } })

async function offerTo(page: Page, title: string, member: Stored): Promise<void> {
  await tile(page, title).click()
  await expect(panel(page)).toHaveAccessibleName(title)
  await button(panel(page), 'Assign…').click()
  await dialog(page).getByLabel('Member').selectOption(member.id)
}

async function sendBack(page: Page, verdict: 'Reopen' | 'Reject', note: string): Promise<void> {
  await button(panel(page), `${verdict}…`).click()
  await dialog(page).getByRole('textbox').fill(note)
  await button(dialog(page), verdict).click()
  await expect(dialog(page)).toBeHidden()
}

test('a card is assigned, watched, reopened, accepted and delivered, and only then does its dependent start', async ({
  page,
  app,
}) => {
  const { world, engine } = app
  const { workspace } = world
  await engine.call('addWorkspace', { path: workspace })
  const mei = await create(app, 'member', { name: 'Mei' })
  const watched = Promise.withResolvers<void>()
  world.model.script = async ({ step }) => {
    if (step === 0) return [write('ledger.txt'), call('artifact_write', { name: 'NOTES.md', text: '# Ledger notes' })]
    await watched.promise
    return [submit({ summary: `The ledger is <b>in</b>, at step ${step}.` })]
  }
  await app.open(page, '/board')

  await page.getByLabel('Add a card').fill('Ledger')
  await page.keyboard.press('Enter')
  await tile(page, 'Ledger').click()
  await panel(page).getByLabel('Accepted when').fill('A charge is stored once\n\n')
  await panel(page).getByLabel('Checks').fill('test -f ledger.txt')
  await panel(page).getByLabel('Documents to write').fill('NOTES.md')
  await panel(page).getByLabel('Labels').fill('支付')
  await panel(page).getByLabel('Priority').selectOption('High')
  await button(panel(page), 'Save').click()
  await expect(tile(page, 'Ledger')).toContainText('QueuedHigh支付')
  await expect(panel(page)).toContainText('You · asked for directly')

  await create(app, 'card', { title: 'Refunds', workspace, verify: ['test -f ledger.txt'] })
  await tile(page, 'Refunds').click()
  await panel(page).getByLabel('Find a card to wait for').fill('ledg')
  await button(panel(page), 'Wait for “Ledger”').click()
  await expect(tile(page, 'Refunds')).toContainText('After 1 card')

  world.put('README.md', 'Not committed\n')
  await offerTo(page, 'Ledger', mei)
  await expect(dialog(page)).toContainText('test -f ledger.txt')
  await expect(button(dialog(page), 'Assign')).toBeDisabled()
  await dialog(page).getByLabel('Go on without them').check()
  await button(dialog(page), 'Assign').click()
  await expect(stageOf(page, 'Ledger')).toHaveText('Working')
  world.git('restore', 'README.md')
  await expect(panel(page).getByRole('tabpanel', { name: 'Conversation' })).toContainText('Assignment')
  watched.resolve()

  await expect(stageOf(page, 'Ledger')).toHaveText('To review')
  await expect(region(page, 'To accept')).toContainText('The ledger is <b>in</b>')
  await expect(region(page, 'To accept')).toContainText('test -f ledger.txt')
  await page.getByLabel('Only what needs me').check()
  await expect(page.locator('[data-card]')).toHaveText([/Ledger/])
  await page.getByLabel('Only what needs me').uncheck()
  await app.expectAccessible(page)

  await sendBack(page, 'Reopen', 'Show that it survives a retry')
  await expect(region(page, 'To accept')).toContainText('at step 2')
  expect(app.lastSeenBy('card')).toContain('Show that it survives a retry')
  await button(panel(page), 'Accept').click()
  await expect(stageOf(page, 'Ledger')).toHaveText('To deliver')

  world.model.script = () => [submit({ summary: 'It costs little. '.repeat(600) })]
  await sendBack(page, 'Reopen', 'Say what the index costs')
  await expect(stageOf(page, 'Ledger')).toHaveText('To review')
  await button(panel(page), 'Accept').click()
  await expect(stageOf(page, 'Ledger')).toHaveText('To deliver')
  expect(app.lastSeenBy('card-repair-1')).toContain('Say what the index costs')

  await offerTo(page, 'Refunds', mei)
  await expect(dialog(page).getByRole('alert')).toContainText('It waits for “Ledger”')
  await page.keyboard.press('Escape')
  await tile(page, 'Ledger').click()
  await button(panel(page), 'Deliver').click()
  await expect(region(page, 'Done')).toContainText('Ledger')
  expect(fs.existsSync(path.join(workspace, 'ledger.txt'))).toBe(true)

  // Its check passes only in a lane that holds the ledger.
  await offerTo(page, 'Refunds', mei)
  await button(dialog(page), 'Assign').click()
  await expect(stageOf(page, 'Refunds')).toHaveText('To review')
  await sendBack(page, 'Reject', 'Use the ledger')
  await expect(stageOf(page, 'Refunds')).toHaveText('Queued')
  await offerTo(page, 'Refunds', mei)
  await button(dialog(page), 'Assign').click()
  await expect(stageOf(page, 'Refunds')).toHaveText('To review')
  expect(app.lastSeenBy('card')).toContain('An earlier result was sent back: Use the ledger')

  await page.getByRole('tab', { name: 'Results' }).click()
  await expect(page.locator('[data-result]').first()).toContainText('RefundsLong result')
  await page.getByRole('link', { name: /^NOTES\.md/ }).click()
  await expect(page.getByRole('heading', { name: 'Ledger notes' })).toBeVisible()
})

test.describe('far east of Greenwich', () => {
  test.use({ timezoneId: 'Pacific/Auckland' })

  test('todos follow the local day, and one becomes a card of mine, once', async ({ page, app }) => {
    await page.clock.setFixedTime('2030-03-01T20:00:00Z')
    await create(app, 'todo', { text: 'Renew the certificate\nIt is on the edge server', due: '2030-03-01' })
    await create(app, 'todo', { text: 'Stand-up of yesterday', track: 'daily', day: '2030-03-01' })
    await app.open(page, '/board/todos')
    await region(page, 'Important').getByLabel('Add a todo').focus()
    await pressWhileComposing(page, 'Enter')
    await page.keyboard.type(' plan')
    await page.keyboard.press('Enter')
    const next = region(page, 'Next up').getByRole('listitem')
    await expect(next).toHaveText(['Renew the certificateOverdue, Mar 1', '你 plan'])
    await app.expectAccessible(page)

    await button(next, '你 plan').click()
    await dialog(page).getByLabel('Track').selectOption('Daily')
    await button(dialog(page), 'Save').click()
    await expect(page.locator('[data-todo]').last()).toHaveText('你 planToday')
    await page.keyboard.press('Escape')
    await page.getByRole('radio', { name: 'Daily' }).click()
    await expect(region(page, 'Important')).toContainText('你 plan')
    await expect(page.getByText('Stand-up of yesterday')).toBeHidden()
    await region(page, 'Important').getByRole('checkbox').press('Space')
    await expect(region(page, 'Important')).toBeFocused()
    await page.getByLabel('Show finished and past').check()
    await expect(page.getByText('Stand-up of yesterday')).toBeVisible()

    await button(next, 'Turn “Renew the certificate” into a card').dblclick()
    await expect(panel(page).getByLabel('Description')).toHaveValue('It is on the edge server')
    await expect(panel(page)).toContainText('from a todo')
    await expect(page.locator('[data-card]')).toHaveCount(1)
    await tile(page, 'Renew').dragTo(region(page, 'In progress'))
    await expect(stageOf(page, 'Renew')).toHaveText('Working')
    await panel(page).getByRole('radio', { name: 'Done' }).click()
    await expect(region(page, 'Done')).toContainText('Renew')
  })
})

test('a scratch note saves by itself, and keeps both texts in a clash', async ({ page, app }) => {
  const stored = async () => (await app.engine.call('openNote', { scope: 'work' })).text
  await page.clock.install()
  await app.open(page, '/board/todos')
  const note = page.getByLabel('Scratch note: Work')
  await note.fill('Ideas')
  await expect.poll(stored).toBe('Ideas')
  await expect(page.getByText('Saved', { exact: true })).toBeVisible()

  await page.clock.pauseAt(Date.now() + 60_000)
  await note.fill('Ideas\nfrom here')
  const { revision } = await app.engine.call('openNote', { scope: 'work' })
  await app.engine.call('updateRecord', { kind: 'note', id: 'work', revision, fields: { text: 'Ideas\nfrom there' } })
  await expect(note).toHaveValue('Ideas\nfrom there\nfrom here')
  await page.clock.resume()
  await expect.poll(stored).toBe('Ideas\nfrom there\nfrom here')

  await note.fill('Left at once')
  await page.getByRole('radio', { name: 'Life' }).click()
  await expect(page.getByLabel('Scratch note: Life')).toHaveValue('')
  await expect.poll(stored).toBe('Left at once')
})
