import fs from 'node:fs'
import path from 'node:path'
import type { Locator } from '@playwright/test'
import { button, card, expect, panel, region } from './support/browser.ts'
import { bash, call, forever, type Script, submit, write, writeAndSubmit } from './support/script.ts'
import { pressWhileComposing, test } from './support/shared-app.ts'

const oneTask = [{ id: 'a', title: 'Checkout page' }]
const QUESTION = 'Keep a card after <b>checkout</b>, or never store one?'
const asksFirst: Script = (cue) =>
  cue.step === 0
    ? [call('task_ask', { question: QUESTION, options: ['Keep a token', 'Never store'] })]
    : writeAndSubmit(cue)

/** A card takes no answer for a moment after it appears or moves. */
async function expectReadyForKeys(gate: Locator): Promise<void> {
  await expect(gate).toBeFocused()
  await expect(gate.getByRole('button').first()).toBeEnabled()
}

/** Answers a gate, and goes on in the same way once it has left `listed`: every 70 ms by the page's clock, on any machine. */
async function answerOverAndOver(listed: Locator, answer: (turn: number) => Promise<void>): Promise<void> {
  const { clock } = listed.page()
  const count = await listed.count()
  await clock.pauseAt((await listed.page().evaluate(() => Date.now())) + 60_000)
  await answer(0)
  await expect.poll(() => clock.runFor(70).then(() => listed.count())).toBe(count - 1)
  for (let turn = 1; turn < 12; turn++) await answer(turn).then(() => clock.runFor(70))
  await clock.resume()
}

test('the Inbox is oldest first, works by keyboard, and a repeated key or click answers one gate', async ({
  page,
  app,
}) => {
  app.world.model.script = forever
  const goals = ['First', 'Second', 'Third', 'Fourth', 'Fifth']
  const runs: string[] = []
  app.world.put('README.md', 'Not committed\n')
  for (const goal of goals) runs.push(await app.stage(goal, oneTask))
  app.world.git('restore', 'README.md')
  await page.clock.install()
  await app.open(page, '/')
  await expect(page).toHaveTitle('(5) DSH Control Room')
  await page.keyboard.type('gi')
  const listed = page.getByRole('list', { name: 'Waiting for you' }).getByRole('link')
  const plans = region(page, 'Plan to approve')
  await expect(listed).toHaveText(goals)
  await expect(plans.first()).toContainText('uncommitted changes in README.md')

  await expectReadyForKeys(plans.first())
  await page.keyboard.press('j')
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('k')
  await expectReadyForKeys(plans.nth(1))
  await answerOverAndOver(listed, (turn) => page.keyboard.type('11 and then1'[turn]))
  await expectReadyForKeys(plans.nth(1))
  await expect(listed).toHaveText(['First', 'Third', 'Fourth', 'Fifth'])

  await page.keyboard.press('3')
  await page.keyboard.press('Escape')
  await expectReadyForKeys(plans.nth(1))
  await page.keyboard.press('3')
  await button(page.getByRole('alertdialog'), 'Discard run').press('Enter')
  await expect(listed).toHaveText(['First', 'Fourth', 'Fifth'])

  await expect(button(plans.first(), 'Approve')).toBeEnabled()
  await button(plans.first(), 'Approve').hover()
  await answerOverAndOver(listed, () => page.mouse.down().then(() => page.mouse.up()))
  await expect(button(plans.first(), 'Approve')).toBeEnabled()
  await expect(listed).toHaveText(['Fourth', 'Fifth'])
  await expect(page.getByRole('link', { name: 'Inbox 2' })).toBeVisible()
  const phases = await Promise.all(runs.map(async (run) => (await app.read(run)).phase))
  expect(phases).toEqual(['active', 'active', 'discarded', 'staged', 'staged'])

  await page.keyboard.press('o')
  await expect(page.getByRole('heading', { name: 'Fourth' })).toBeVisible()
})

test('a question is answered by one of its options, or in a person’s own words', async ({ page, app }) => {
  app.world.model.script = asksFirst
  const run = await app.start('Payments', [...oneTask, { id: 'b', title: 'Receipts', dependsOn: ['a'] }])
  await app.open(page, `/runs/${run}`)
  const question = region(page, 'Question')
  await expect(question).toContainText(`asks: ${QUESTION}`)
  await expect(card(page, 'Receipts')).toContainText('After Checkout page, which waits for you.')
  await button(page, 'Answer: Receipts').click()
  await expect(question).toBeFocused()
  await app.expectAccessible(page)
  await button(question, 'Never store').click()

  await expect(question).toContainText('Receipts')
  expect((await app.read(run)).gates[1].closed).toMatchObject({ answer: 'reply', note: 'Never store' })
  await button(question, 'Reply…').click()
  await page.keyboard.type('Ask 1 lawyer ')
  await pressWhileComposing(page, 'Escape')
  await pressWhileComposing(page, 'Enter')
  await expect(question.getByRole('textbox')).toHaveValue('Ask 1 lawyer 你你')
  await page.keyboard.press('Enter')
  await expect(region(page, 'Ready to deliver')).toBeVisible()
  expect(app.lastSeenBy('b')).toContain('Ask 1 lawyer 你你')
})

test('a tool approval shows the whole command, and “for this run” covers only that command', async ({ page, app }) => {
  const outside = (name: string) => path.join(app.world.root, name)
  const command = (name: string) => `echo ${'long '.repeat(100)}\u202E > /dev/null\necho x >> '${outside(name)}'`
  const unconfined = (name: string) =>
    call('bash', {
      command: command(name),
      description: 'Write outside the lane',
      sandbox_permissions: 'danger-full-access',
      justification: 'The cache is outside the lane.',
    })
  app.world.model.script = () => [...['once', 'always', 'always', 'never'].map(unconfined), submit()]
  await app.start('Warm the cache', oneTask)
  await page.setViewportSize({ width: 390, height: 800 })
  await app.open(page, '/inbox')

  const approval = region(page, 'Approval')
  await expect(approval).toContainText('covers this very command')
  await app.expectAccessible(page)
  for (const [name, answer] of Object.entries({ once: 'Allow once', always: 'Allow for this run', never: 'Deny' })) {
    await expect(approval.locator('pre')).toHaveText(command(name).replace('\u202E', '\\u{202e}'))
    await expect(button(approval, answer)).toBeInViewport({ ratio: 1 })
    await button(approval, answer).click()
  }
  await expect(region(page, 'Ready to deliver')).toBeVisible()
  expect(['once', 'always'].map((name) => fs.readFileSync(outside(name), 'utf8'))).toEqual(['x\n', 'x\nx\n'])
  expect(fs.existsSync(outside('never'))).toBe(false)
})

test('work that needs acceptance shows its evidence, can be sent back, and holds its dependents', async ({
  page,
  app,
}) => {
  app.world.model.script = ({ task, step }) => [
    bash(`echo v${step} > ${task}.txt`),
    submit({ summary: `Draft **${step}**.` }),
  ]
  const run = await app.start('Schema', [
    { id: 'schema', title: 'Ledger schema', needsAcceptance: true, verify: ['test -f schema.txt'] },
    { id: 'api', title: 'Ledger API', dependsOn: ['schema'] },
  ])
  await app.open(page, '/inbox')
  const acceptance = region(page, 'To accept')
  await expect(acceptance).toContainText(/Draft 0\..*test -f schema\.txt.*exit 0.*1 file changed.*schema\.txt/)
  await app.expectAccessible(page)
  await button(acceptance, 'Send back…').click()
  await expect(button(acceptance, 'Send back')).toBeDisabled()
  await page.keyboard.type('Add an index')
  await button(acceptance, 'Send back').click()

  await expect(acceptance).toContainText('Draft 1.')
  expect(app.lastSeenBy('schema')).toContain('Add an index')
  await acceptance.getByRole('link', { name: 'Read the changes' }).click()
  await expect(panel(page).getByRole('tabpanel', { name: /^Changes/ })).toContainText('v1')
  expect(app.world.callsAbout('api')).toEqual([])
  await page.setViewportSize({ width: 1024, height: 700 })
  await app.expectAccessible(page)
  await button(acceptance, 'Accept').click()
  await expect(region(page, 'Ready to deliver')).toBeVisible()
  expect(app.world.git('show', `${(await app.read(run)).branch}:schema.txt`)).toBe('v1')
  await page.getByRole('tab', { name: 'Timeline' }).click()
  await region(page, 'Log').getByLabel('Kind').selectOption('Gates')
  await expect(region(page, 'Log')).toContainText('You answered “Accept”')
})

test('of answers given in two windows the first counts, and the other window is told so calmly', async ({
  page,
  app,
}) => {
  app.world.model.script = asksFirst
  const run = await app.start('Two windows', oneTask)
  await app.open(page, '/inbox')
  await button(region(page, 'Question'), 'Skip task').click()
  const other = await page.context().newPage()
  await app.open(other, '/inbox')
  await button(other, 'Keep a token').click()
  await expect(region(other, 'Ready to deliver')).toBeVisible()

  await button(page.getByRole('alertdialog'), 'Skip task').click()
  await expect(page.getByRole('status')).toHaveText('That was already settled, so this answer was not used.')
  await expect(page.getByRole('alert')).toHaveCount(0)
  expect((await app.read(run)).tasks[0].state).toBe('completed')
})

test('a gate raises a notification that opens it, and on return the Inbox tells the news', async ({ page, app }) => {
  // A headless browser has no desktop to show a notification or a badge on.
  await page.addInitScript(() => {
    const seen = { raised: [], badge: undefined }
    class Recorded extends EventTarget {
      static permission = 'default'
      static requestPermission = async () =>
        (Recorded.permission = navigator.userActivation.isActive ? 'granted' : 'denied')
      constructor(title, { body }) {
        super()
        seen.raised.push(Object.assign(this, { words: `${title}: ${body}` }))
      }
      close = () => seen.raised.splice(seen.raised.indexOf(this), 1)
    }
    Object.assign(window, { Notification: Recorded, seen })
    navigator.setAppBadge = async (count) => void (seen.badge = count)
  })
  const raised = () => page.evaluate('seen.raised.map(({ words }) => words)')
  app.world.model.script = asksFirst
  await app.stage('Staged earlier', oneTask)
  await app.open(page, '/inbox')
  await button(page, 'Turn on notifications').click()
  await page.getByRole('link', { name: 'Settings' }).click()

  await app.start('Payments', oneTask)
  await expect.poll(raised).toEqual([expect.stringMatching(/^Question · Payments: \w+ asks: Keep a card/)])
  await expect.poll(() => page.evaluate('seen.badge')).toBe(2)
  await page.evaluate("seen.raised[0].dispatchEvent(new Event('click'))")
  await expectReadyForKeys(region(page, 'Question'))
  const mayHandIn = Promise.withResolvers<void>()
  app.world.model.script = (cue) => mayHandIn.promise.then(() => writeAndSubmit(cue))
  await page.keyboard.type('1gs')
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible()
  mayHandIn.resolve()
  await expect.poll(raised).toEqual([expect.stringMatching(/^Ready to deliver · Payments/)])

  await page.goto('about:blank')
  const away = await app.start('Done meanwhile', [{ id: 'b', title: 'Receipts' }])
  await expect.poll(async () => (await app.read(away)).finishedAt).toBeDefined()
  await app.open(page, '/')
  await page.getByRole('link', { name: 'Inbox news 3' }).click()
  const news = region(page, 'Since you left')
  await expect(news.getByRole('listitem')).toHaveText(['Done meanwhileBecame ready to deliver · Done: Receipts'])
  await app.expectAccessible(page)
  await button(news, 'Dismiss').click()
  await expect(news).toBeHidden()
  await expect.poll(async () => (await app.engine.call('getNews', {})).runs).toEqual([])
})

test('a blocked member gets the note, a failed final check can be waived, and delivery spares the user’s files', async ({
  page,
  app,
}) => {
  const { world } = app
  world.model.script = ({ task, messages }) =>
    task === 'port' && !messages.some(({ text }) => text.includes('Use 8080'))
      ? [submit({ outcome: 'blocked', summary: 'Which port?' })]
      : [write(`${task}.txt`), submit()]
  const run = await app.start('Open a port', [
    { id: 'port', title: 'Choose the port', verify: ['ls && test ! -e late.txt'] },
    { id: 'late', title: 'Break the check', dependsOn: ['port'] },
  ])
  await app.open(page, `/runs/${run}`)

  const blocked = region(page, 'Blocked')
  await expect(blocked).toContainText('Which port?')
  await blocked.getByLabel('Note for the member').fill('Use 8080')
  await button(blocked, 'Try again').click()

  const failed = region(page, 'A final check failed')
  await expect(failed.locator('pre')).toContainText('late.txt')
  await app.expectAccessible(page)
  await button(failed, 'Waive').click()

  const delivery = region(page, 'Ready to deliver')
  await expect(delivery).toContainText('waived by you')
  world.put('port.txt', 'mine\n')
  await button(delivery, 'Deliver').click()
  const obstructed = region(page, 'Not delivered')
  await expect(obstructed).toContainText('would overwrite your uncommitted work in port.txt')
  world.git('stash', '--include-untracked')
  await button(obstructed, 'Deliver').click()
  await expect(region(page, 'Delivered to main')).toBeVisible()
  expect(world.git('show', 'main:port.txt')).toBe('ok')
})
