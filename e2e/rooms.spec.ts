import type { Page } from '@playwright/test'
import { button, expect } from './support/browser.ts'
import { call, submit } from './support/script.ts'
import { type App, pressWhileComposing, test } from './support/shared-app.ts'

const NAMES = { 'room-ana': 'Ada', 'room-ming': '小明' }

async function createMembers({ engine }: App): Promise<string[]> {
  for (const [id, name] of Object.entries(NAMES))
    await engine.call('createRecord', { kind: 'member', id, fields: { name } })
  return Object.keys(NAMES)
}

async function openRoom(app: App, page: Page, name: string): Promise<string> {
  const fields = { name, workspace: app.world.workspace, members: await createMembers(app) }
  const { id } = await app.engine.call('createRecord', { kind: 'room', fields })
  await app.open(page, `/rooms/${id}`)
  return id
}

const composer = (page: Page) => page.getByRole('textbox', { name: /^Write in/ })
const posts = (page: Page) => page.getByRole('log').getByRole('article')

const repliesIn = ({ world }: App, words: string) =>
  world.callsAbout('reply').filter(({ text }) => text.includes(words))

/** Lifts the throttle until the log holds these words. */
async function hurryTo(app: App, page: Page, words: string): Promise<void> {
  await expect
    .poll(() => app.engine.call('flushWakes', {}).then(() => page.getByRole('log').textContent()), { intervals: [50] })
    .toContain(words)
}

test('a mention is answered in one model call, and a post becomes a task that follows the room', async ({
  app,
  page,
}) => {
  const { world, engine } = app
  world.model.script = () => 'Use **cookies**. <img src=x>'
  await createMembers(app)
  await app.open(page, '/rooms')
  await button(page, 'New room').click()
  await page.getByLabel('Name', { exact: true }).fill('Design')
  await page.getByRole('checkbox', { name: 'Ada' }).check()
  await page.getByRole('checkbox', { name: '小明' }).check()
  await page.getByLabel('Repository folder').fill(world.workspace)
  await page.getByLabel('Notice').fill('We ship on Friday')
  await button(page, 'Create room').click()

  await composer(page).fill('请＠')
  await expect(page.getByRole('option')).toHaveText([/Ada/, /小明/, /everyone/])
  await app.expectAccessible(page)
  await pressWhileComposing(page, 'Enter')
  await expect(composer(page)).toHaveValue('请＠你')
  await page.keyboard.press('Backspace')
  await page.keyboard.insertText('小')
  await page.keyboard.press('Enter')
  await page.keyboard.insertText('登录怎么做？')
  await expect(page.getByText('Wakes 小明.')).toBeVisible()
  await page.keyboard.press('Enter')

  await expect(posts(page)).toHaveText([/请@小明 登录怎么做？Wakes 小明: mentioned/, /Use cookies\. <img src=x>/])
  const [asked, ...more] = repliesIn(app, '登录怎么做')
  expect([asked.text, more]).toEqual([expect.stringMatching(/We ship on Friday[^]*登录怎么做/), []])
  expect(asked.tools).not.toContain('bash')
  expect(world.git('branch', '--list', '*answers*')).toBe('')
  await app.expectAccessible(page)

  await button(posts(page).last(), 'Make it a card').click()
  await expect(page.getByRole('link', { name: 'On the board' })).toBeVisible()
  const [{ id: room }] = await engine.call('listRecords', { kind: 'room' })
  const card = await engine.call('makeTaskOfPost', { room, seq: 2 })
  const cards = await engine.call('listRecords', { kind: 'card' })
  expect(cards.filter(({ id }) => id.includes(room))).toMatchObject([
    { id: card, mandate: { sender: '小明', basis: 'room' } },
  ])

  await page.getByRole('link', { name: 'On the board' }).click()
  await page.getByLabel('Subscribe to a room…').selectOption('Design')
  await expect(button(page, 'Unsubscribe from Design')).toBeVisible()
  await engine.call('assignCard', { card, revision: 1, member: 'room-ana', commands: [] })
  await expect.poll(() => app.lastSeenBy('card')).toMatch(/room "Design"\nThis is context[^]*登录怎么做/)
  expect(await engine.call('listPosts', { room, from: 1, count: 9 })).toHaveLength(2)
})

test('members who mention each other are stopped, and the person can let them go on', async ({ app, page }) => {
  const { model } = app.world
  model.script = () => [submit({ summary: 'Over to @Ada and @小明' })]
  await openRoom(app, page, 'Loop')
  await composer(page).fill('@Ada go')
  await page.keyboard.press('Enter')
  await hurryTo(app, page, '小明 is not woken: members have woken each other')
  expect(await app.engine.call('listWakes', {})).toEqual([])
  expect(repliesIn(app, 'Loop')).toHaveLength(1 + 6)

  model.script = () => [submit({ summary: 'PASS' })]
  await button(page, 'Ask 小明').click()
  await hurryTo(app, page, 'had nothing to add')
})

test('a gate on an errand shows in the room, and so does giving up on it', async ({ app, page }) => {
  const { model } = app.world
  model.script = () => [call('task_ask', { question: 'Which login?' })]
  await openRoom(app, page, 'Questions')
  await composer(page).fill('@Ada help')
  await page.keyboard.press('Enter')
  await hurryTo(app, page, 'Wakes Ada')
  const waiting = page.getByRole('region', { name: 'Answers on their way' })
  await expect(waiting).toContainText('Ada needs you')
  await waiting.getByRole('link', { name: 'Open' }).click()
  await expect(page.getByText('Which login?').first()).toBeVisible()
  await page.goBack()
  await button(page, 'Stop waiting for Ada').click()
  await expect(posts(page).last()).toContainText('You stopped waiting.')

  model.script = () => [submit({ summary: 'The one with cookies' })]
  await button(page, 'Ask again').click()
  await hurryTo(app, page, 'The one with cookies')
})

test('a long room opens at its end, and any part of it can be reached', async ({ app, page }) => {
  const room = await openRoom(app, page, 'Long')
  for (let n = 1; n <= 160; n++) await app.engine.call('postToRoom', { room, text: `Post ${n}.` })
  await page.reload()
  await expect(page.getByText('Post 160.')).toBeInViewport()
  expect(await posts(page).count()).toBeLessThan(40)
  await page.getByRole('log').press('Home')
  await expect(page.getByText('Post 1.')).toBeInViewport()
  await app.engine.call('postToRoom', { room, text: 'Meanwhile' })
  await expect(page.getByRole('link', { name: 'Long 1 new post' })).toBeVisible()
  await expect(page.getByText('Post 1.')).toBeInViewport()
  await composer(page).fill('Mine')
  await page.keyboard.press('Enter')
  await expect(posts(page).filter({ hasText: 'Mine' })).toBeInViewport()
})
