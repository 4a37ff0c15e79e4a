import fs from 'node:fs'
import { button, card, expect, expectAccessible, openApp, panel, region, startRun, test } from './support/browser.ts'
import { bash, call, read, submit, write } from './support/script.ts'
import { appendLog, asked, frameOf, header, replied } from './support/session-logs.ts'
import { World } from './support/world.ts'

const members = [{ name: 'ana', role: 'backend' }]

test('text from plans, models and commands stays text', async ({ page }) => {
  const markup = '<img src="/from-html.png"> {{count}} $t(ui.app.name)'
  const prose = `${markup}\n\n![a picture](/from-markdown.png) [script](javascript:void(0)) [local](/inbox) [web](http://127.0.0.1/docs)`
  await using world = await World.connected({
    script: ({ step }) =>
      step === 0
        ? { text: prose, calls: [bash(`echo '${markup}'`), write('page.html', markup), call('task_submit')] }
        : [submit({ outcome: 'blocked', summary: markup })],
  })
  await openApp(page, world)
  await startRun(page, world, { goal: markup, members, tasks: [{ id: 'constructor', title: markup }] })
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup)
  await expect(region(page, 'Blocked')).toContainText(`The member is blocked: ${markup}`)

  await card(page, markup).click()
  // The malformed hand-in is a failed tool call, and the sound one is still the first.
  await button(panel(page), /1 failed$/).click()
  await expect(panel(page).getByRole('article')).toHaveAccessibleName('Hand-in 1 went to you')
  await expect(panel(page).locator('pre').filter({ hasText: markup })).toHaveCount(2)
  await expect(panel(page)).toContainText('[a picture] script local web')
  await expect(panel(page).getByRole('link')).toHaveText(['web'])
  await expect(panel(page).getByRole('link')).toHaveAttribute('target', '_blank')
  await expect(page.getByRole('main').locator('img')).toHaveCount(0)
  await page.emulateMedia({ colorScheme: 'dark' })
  await expectAccessible(page)

  await expect(panel(page)).toContainText('Waiting for you')
  await page.evaluate(() => (location.hash = location.hash.replace(/tasks\/.*/, 'members/ana')))
  await expect(panel(page).getByRole('list', { name: 'Tasks and attempts' })).toContainText(markup)
  await expect(panel(page).getByRole('article')).toHaveAccessibleName('Hand-in 1 went to you')
  await expectAccessible(page)
})

test('a long conversation is followed to its end, unless the reader has scrolled away', async ({ page }) => {
  const STEPS = 60
  const mayFinish = Promise.withResolvers<void>()
  await using world = await World.connected({
    async script({ step }) {
      if (step < STEPS) return { text: `Thought ${step + 1}.`, calls: [read(`note-${step}.txt`)] }
      await mayFinish.promise
      return [submit({ summary: 'Read it all.' })]
    },
    files: Object.fromEntries(Array.from({ length: STEPS }, (_, step) => [`note-${step}.txt`, 'Note\n'])),
  })
  await openApp(page, world)
  await startRun(page, world, { goal: 'Read', members, tasks: [{ id: 'read', title: 'Read the notes' }] })
  await card(page, 'Read the notes').click()
  await panel(page).getByRole('tab', { name: 'Conversation' }).click()
  await expect(page.getByText(`Thought ${STEPS}.`)).toBeInViewport()
  await expect(page.getByText('Thought 1.')).not.toBeAttached()

  await region(page, 'Conversation').press('Home')
  await expect(page.getByText('Thought 1.')).toBeInViewport()
  mayFinish.resolve()
  await expect(region(page, 'Ready to deliver')).toBeVisible()
  await expect(page.getByText('Thought 1.')).toBeInViewport()
  await button(page, 'Latest').click()
  await expect(page.getByText('Read it all.')).toBeInViewport()
})

test('a long, damaged log is read a part at a time, and found, copied and exported whole', async ({
  page,
  context,
}) => {
  await using world = await World.create()
  const lines = (from: number): Buffer =>
    Buffer.concat(Array.from({ length: 1500 }, (_, index) => frameOf([replied(`Line ${from + index}.`)])))
  const failure = { type: 'turn/end', data: { reason: { kind: 'error', error: { code: 'AUTH', message: 'Bad key' } } } }
  const answer = replied('```ts\nconst answer = 42\n```')
  Object.assign(answer.data, { usage: { inputTokens: 1000, cacheReadTokens: 150, outputTokens: 50 } })
  appendLog(world.dshHome, 'long', [header('long', { version: 9 }), asked('Count'), { type: 'future/event' }])
  appendLog(world.dshHome, 'long', Buffer.concat([lines(0), frameOf([replied('Lost')]).fill(0xff, 4), lines(1500)]))
  appendLog(world.dshHome, 'long', [{ type: 'compaction/summary', data: {} }, failure, answer])
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  const clipboard = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText())
  await openApp(page, world)
  await page.evaluate(() => (location.hash = '/sessions/long'))
  const conversation = region(page, 'Conversation')

  await expect(conversation.getByText('const', { exact: true })).toHaveAttribute('style', /keyword/)
  await expect(conversation).toContainText('The turn failed: AUTH: Bad key')
  await expect(conversation).toContainText('1.2k tokens')
  await expect(page.getByText(/newer format.*1 damaged part skipped · 1 unknown event skipped/)).toBeVisible()
  await button(conversation, 'Copy this message').last().click()
  await expect.poll(clipboard).toBe('```ts\nconst answer = 42\n```')
  await button(page, 'Open in DSH').click()
  await expect(page.getByText('the session’s id was copied')).toBeVisible()
  expect(await clipboard()).toBe('long')

  // Earlier messages arrive above the ones in view, which stay where they are.
  await conversation.evaluate((list) => list.scrollTo({ top: 0 }))
  await expect.poll(() => conversation.evaluate((list) => list.scrollTop)).toBeGreaterThan(1000)
  await expect(page.getByText('Line 2804.')).toBeInViewport()
  await conversation.press('Home')
  await expect(page.getByText('Line 0.')).toBeInViewport()
  await page.keyboard.press('End')
  await expect(page.getByText('Line 2999.')).toBeInViewport()

  await page.getByLabel('Find', { exact: true }).fill('LINE 150')
  await expect(conversation.locator('[aria-current]')).toHaveText('Line 150.')
  await page.keyboard.press('Enter')
  await expect(page.getByText('Line 1500.')).toBeInViewport()
  await expect(page.getByText('2/11')).toBeVisible()
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Export as Markdown').click()])
  expect(fs.readFileSync(await file.path(), 'utf8').match(/^Line/gm)).toHaveLength(3000)
})
