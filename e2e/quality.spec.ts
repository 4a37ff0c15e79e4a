// Rounds, the room, taking a task, budgets and storage, as a person meets them.
import fs from 'node:fs'
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import { button, card, expect, panel, region } from './support/browser.ts'
import { bash, call, edit, forever, submit, write, writeAndSubmit } from './support/script.ts'
import { pressWhileComposing, TEAM, test } from './support/shared-app.ts'

const checkout = { id: 'a', title: 'Checkout page', member: 'ana' }

test('rounds fold into one card, and a finding that comes back is given to another member', async ({ page, app }) => {
  const empty = { severity: 'high', problem: 'It takes an <b>empty</b> cart', requiredFix: 'Refuse it', file: 'a.txt' }
  const slow = { severity: 'low', problem: 'It reads the cart twice', requiredFix: 'Read it once' }
  const verdicts = {
    r: { verdict: 'needs_revision', findings: [slow, empty] },
    'r-2': { verdict: 'needs_revision', findings: [empty] },
    'r-3': { verdict: 'pass' },
  }
  app.world.model.script = ({ task }) =>
    task in verdicts ? [submit(verdicts[task])] : [bash(`echo ${task} > a.txt`), submit()]
  const review = { id: 'r', title: 'Review checkout', kind: 'review', reviews: 'a', objective: 'o', acceptance: 'a' }
  const members = [...TEAM, { name: 'cy' }, { name: 'rex', role: 'reviewer' }]
  const run = await app.start('Payments', [checkout, review], members)
  await app.open(page, `/runs/${run}`)

  const gate = region(page, 'Review keeps failing')
  const folded = card(page, 'Review checkout')
  const place = () => folded.evaluate((element) => element.parentElement?.style.transform)
  await expect(gate).toContainText('F2 was found again')
  await expect(gate).toContainText(/F2.*found again.*<b>empty.*F1.*repaired.*F2.*not settled.*Repair: .*re-check/)
  await expect(folded).toContainText('round 2 of 3 · 1 finding repaired')
  const before = await place()
  await button(gate, 'Reassign the repair…').click()
  await expect(gate.getByRole('option')).toHaveText([/^bo/, /^cy/])
  await app.expectAccessible(page)
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')

  await expect(region(page, 'Ready to deliver')).toBeVisible()
  await expect(folded).toContainText('round 3 of 3 · 2 findings repaired')
  await expect(page.locator('[data-node]')).toHaveCount(3)
  expect(await place()).toBe(before)
  await folded.click()
  const stages = panel(page).getByRole('link')
  await expect(stages).toHaveText(['Round 1', /^Repair/, 'Round 2: re-check', /^Repair/, 'Round 3: re-check'])
  await app.expectAccessible(page)
  await stages.nth(3).click()
  await expect(panel(page)).toContainText('cy · round 2')
  await expect(folded).toHaveAttribute('aria-current', 'true')
  await panel(page).getByRole('link', { name: 'All rounds of “Review checkout”' }).click()
  await expect(stages).toHaveCount(5)
})

test('the room has every post, and a wider scope is granted from its card', async ({ page, app }) => {
  const posts = [{ text: 'The form is done' }, { text: 'Card fees are <i>not</i> covered', to: 'person' }]
  const summary = `${'A long account of the work. '.repeat(320)}The end.`
  app.world.model.script = ({ task, step }) => {
    if (task === 'b') return forever()
    if (step > 0) return [write('lib/money.txt'), submit({ summary })]
    const widen = call('task_widen', { paths: ['lib/money.txt'], reason: 'Rounding is wrong there' })
    return [...posts.map((post) => call('task_post', post)), widen]
  }
  const receipts = { id: 'b', title: 'Receipts', member: 'bo', inScope: 'docs' }
  const run = await app.start('Payments', [{ ...checkout, inScope: 'src' }, receipts])
  await app.open(page, `/runs/${run}/tasks/a/conversation`)

  const scope = region(page, 'Wider scope')
  await expect(scope).toContainText(/Rounding is wrong there.*lib\/money.txt.*src/)
  await expect(panel(page)).toContainText(/Note at .*: The form is done/)
  await button(panel(page), /^posted 2 times, asked for a wider scope/i).click()
  await expect(button(panel(page), 'Asked to change lib/money.txt')).toBeVisible()
  await expect(region(page, 'ana writes')).toContainText(posts[1].text)
  await expect(page.getByRole('tab', { name: 'Room 1 unread' })).toBeVisible()
  await app.expectAccessible(page)
  await button(page, 'Open the room').click()

  const rows = page.getByRole('log').getByRole('listitem')
  const field = page.getByRole('tabpanel', { name: 'Room' }).getByRole('textbox')
  await field.fill('Leave fees out ')
  await pressWhileComposing(page, 'Enter')
  await expect(field).toHaveValue('Leave fees out 你')
  await field.press('Enter')
  await expect(rows.last()).toContainText(/You.*ana Checkout page.*Waiting.*Leave fees out/)
  await page.getByLabel('To which task').selectOption('b')
  await field.fill('Use the short form')
  await field.press('Enter')
  await expect(rows).toHaveCount(4)
  await app.engine.call('controlTask', { run, task: 'b', action: 'skip' })
  await scope.getByRole('textbox').fill('Only that file')
  await button(scope, 'Widen the scope').click()
  await expect(rows).toHaveText([
    /progress note.*The form is done/,
    /ana.*You.*<i>not/,
    /Read.*Leave fees out/,
    /bo Receipts.*Never read/,
    /The contract was revised/,
  ])
  await expect(region(page, 'Ready to deliver')).toBeVisible()
  expect(app.lastSeenBy('a')).toContain('Only that file')
  await app.expectAccessible(page)

  await page.getByRole('tab', { name: 'Timeline' }).click()
  await page.getByLabel('Kind', { exact: true }).selectOption('Messages')
  await expect(page.getByRole('tabpanel', { name: 'Timeline' })).toContainText(
    /ana noted: .*ana wrote to you: .*reached ana/,
  )
  await page.reload()
  // The text arrives after the button below it, and moves it.
  await expect(panel(page)).toContainText('A long account')
  await button(panel(page), /^Read all 8,968 characters/).click()
  await expect(page.getByRole('dialog')).toContainText('The end.')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('tab', { name: 'Room', exact: true })).toBeVisible()
})

test('a person takes a task, opens its lane, and hands in through the checks', async ({ page, app, context }) => {
  app.world.model.script = forever
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const editor = path.join(app.world.workspace, '../editor')
  fs.writeFileSync(editor, '#!/bin/sh\necho bad > "$1/a.txt"\n', { mode: 0o755 })
  await app.engine.call('saveSettings', { changes: { editor } })
  const run = await app.start('Payments', [{ ...checkout, verify: 'grep good a.txt || { echo no-$((6*7)); false; }' }])
  await app.open(page, `/runs/${run}/tasks/a/conversation`)
  await expect.poll(() => app.world.model.calls.length).toBe(1)
  await button(page, 'Task actions').click()
  await page.getByRole('menuitem', { name: 'Take it yourself' }).click()

  const gate = region(page, 'In your hands')
  await button(gate, "Copy the lane's path").click()
  await expect(button(gate, 'Copied')).toBeVisible()
  const file = path.join(await page.evaluate<string>('navigator.clipboard.readText()'), 'a.txt')
  await button(gate, 'Open in editor').click()
  await expect.poll(() => fs.existsSync(file)).toBe(true)
  const handIn = async (summary: string) => {
    await button(gate, 'Hand in…').click()
    await page.keyboard.type(summary)
    await page.keyboard.press('Enter')
  }
  await handIn('A first try')
  await expect(gate).toContainText(/Hand-in 1 refused.*no-42/s)
  await app.expectAccessible(page)
  fs.writeFileSync(file, 'good\n')
  await handIn('Mended by hand')
  await expect(panel(page).getByRole('article', { name: 'Hand-in 2 accepted' })).toContainText(/by you.*Mended by hand/)
})

test('swinging edits, a full context and a bad key each show for what they are', async ({ page, app }) => {
  app.world.model.script = ({ step, asked }) => {
    if (asked === 0) return { status: 400, error: 'This exceeds the maximum context length' }
    if (step === 0) return [write('a.txt', 'x\n')]
    return [step % 2 ? edit('a.txt', 'x', 'y') : edit('a.txt', 'y', 'x')]
  }
  const run = await app.start('Payments', [checkout])
  await app.open(page, `/runs/${run}`)
  const swing = region(page, 'Going in circles')
  await swing.getByRole('link', { name: 'Read the conversation' }).click()
  await expect(panel(page)).toContainText('Its context filled up, so session 2 took over')

  app.world.model.script = () => 401
  await button(swing, 'Try again').click()
  await expect(region(page, 'Error')).toContainText('The whole run is held')
  app.world.model.script = writeAndSubmit
  await button(region(page, 'Error'), 'Try again').click()
  await expect(region(page, 'Ready to deliver')).toBeVisible()
})

test('prices and a budget are set, the budget is crossed and extended, and lanes are cleaned', async ({
  page,
  app,
}) => {
  const settings = async () => (await app.engine.call('snapshot', {})).settings
  await app.open(page, '/settings/budgets')
  await page.getByLabel('Model to price').selectOption('deepseek-v4-flash')
  await button(page, 'Add a price').click()
  await page.getByLabel('deepseek-v4-flash: Input').fill('1000')
  await page.getByLabel('Money for a run').fill('0.5')
  await page.keyboard.press('Enter')
  await expect.poll(settings).toMatchObject({ runMoney: 0.5, prices: [{ input: 1000 }] })
  await app.expectAccessible(page)

  await app.start('Priced', [checkout, { id: 'b', title: 'Receipts', dependsOn: 'a' }])
  await page.getByRole('link', { name: 'Priced' }).click()
  const gate = region(page, 'Budget spent')
  await expect(gate).toContainText(/cost [\d.]+ of 0\.50 · [\d.]+ over/)
  await expect(page.getByText(/k of 20M tokens · cost [\d.]+ of 0\.50/)).toBeVisible()
  await expect(page.getByRole('list', { name: 'Members' })).toContainText(/cost \d/)
  await app.expectAccessible(page)
  await gate.getByRole('link', { name: 'Budgets in Settings' }).click()
  await expect(region(page, 'Budgets')).toBeFocused()
  await button(page, 'Remove the price of deepseek-v4-flash').click()
  await page.getByLabel('Money for a run').fill('0')
  await page.keyboard.press('Enter')
  await expect.poll(settings).toMatchObject({ runMoney: 0, prices: [] })
  await page.goBack()
  await button(gate, 'Allow as much again').click()
  await expect(region(page, 'Ready to deliver')).toBeVisible()

  await page.getByRole('link', { name: 'Settings' }).click()
  const storage = region(page, 'Storage')
  await expect(storage).toContainText(/lanes? uses? .*B can be freed/)
  const lane = await storage.getByRole('listitem').first().locator('code').innerText()
  await button(storage, 'Clean').click()
  await expect(storage).toContainText('There are no lanes.')
  expect(fs.existsSync(lane)).toBe(false)
})

// The line to the engine is tapped, since the shared engine cannot be given a full disk or a damaged database.
test('trouble with the data shows in the engine’s words', async ({ page, app }) => {
  const damaged = { refusal: 'failure', problems: [{ message: message('problem.damaged', { path: 'room.db' }) }] }
  let isDamaged = false
  let announce: (change: object) => void
  await page.routeWebSocket(/\/api/, (socket) => {
    const server = socket.connectToServer()
    announce = (change) => socket.send(JSON.stringify({ t: 'q', m: 'changed', a: [change] }))
    socket.onMessage((data) => {
      if (isDamaged) socket.send(JSON.stringify({ t: 's', i: JSON.parse(String(data)).i, r: damaged }))
      else server.send(data)
    })
  })
  await app.open(page, '/inbox')
  await expect(page.getByRole('heading', { name: 'Inbox' })).toBeVisible()
  announce({ type: 'trouble', trouble: message('problem.diskFull', { path: 'data' }) })
  await page.getByRole('alert').getByRole('link', { name: 'See the lanes' }).click()
  await expect(region(page, 'Storage')).toBeInViewport()
  announce({ type: 'trouble' })
  await expect(page.getByRole('alert')).toBeHidden()

  isDamaged = true
  await page.reload()
  await expect(page.getByRole('main')).toContainText(/cannot open its data.*room\.db is damaged.*restore/)
})
