import fs from 'node:fs'
import path from 'node:path'
import type { Page } from '@playwright/test'
import { button, expect, region } from './support/browser.ts'
import { call, submit } from './support/script.ts'
import { type App, pressWhileComposing, test } from './support/shared-app.ts'

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true })
const rows = (page: Page) => page.getByRole('list', { name: 'Entries' }).getByRole('link')
const entries = (app: App) => app.engine.call('listRecords', { kind: 'entry' })
const add = (app: App, type: string, title: string, text: string, more = {}) =>
  app.engine.call('createRecord', { kind: 'entry', fields: { type, title, text, ...more } })

async function finish(app: App, id: string, title: string) {
  const run = await app.start(title, [{ id, title }], [{ name: 'member', role: 'engineer' }])
  await expect.poll(async () => (await app.read(run)).gates.at(-1).subject.kind).toBe('delivery')
  await app.engine.call('discardRun', { run })
  return app.lastSeenBy(id)
}

test('an entry is written, found in Chinese, and edited through a clash that loses nothing', async ({ app, page }) => {
  await app.open(page, '/library')
  await button(page, 'Write the first entry').click()
  await expect(field(page, 'Title')).toBeFocused()
  await pressWhileComposing(page, 'Enter')
  await field(page, 'Title').fill('<b>Money</b>')
  await field(page, 'Text').fill('支付金额以分为单位')
  await field(page, 'Title').press('Enter')
  await expect(rows(page)).toHaveText([/<b>Money<\/b>Rule/])
  await add(app, 'memory', 'Staging', 'It sleeps at night')
  await field(page, 'Search the library').fill('金额单位')
  await expect(rows(page)).toHaveText([/Money/])

  const [{ id, revision }] = await entries(app)
  await field(page, 'Text').fill('Mine')
  await app.engine.call('updateRecord', { kind: 'entry', id, revision, fields: { text: 'Theirs', priority: 1 } })
  await page.reload()
  await expect(region(page, 'Changed elsewhere while you were editing. It now says:')).toContainText('Theirs')
  await expect(field(page, 'Text')).toHaveValue('Mine')
  await app.expectAccessible(page)
  await button(page, 'Keep mine').click()
  await button(page, 'Save').click()
  await expect.poll(async () => (await entries(app))[0]).toMatchObject({ text: 'Mine', priority: 1 })

  await button(page, 'Delete').click()
  await button(page.getByRole('alertdialog'), 'Delete').click()
  await expect(rows(page)).toHaveText([/Staging/])
})

test('the preview is what the model receives, and says what was left out', async ({ app, page }) => {
  const scope = { kind: 'workspace', id: app.world.workspace }
  await add(app, 'rule', 'Indent', 'Use tabs')
  await add(app, 'rule', 'Indent', 'Use two spaces', { scope })
  await add(app, 'rule', 'Handbook', 'Long. '.repeat(2000))
  await add(app, 'memory', 'Units', '金额以分为单位', { scope, layer: 'project' })
  await add(app, 'prompt', 'Careful', 'Read before you write.')
  await add(app, 'skill', 'ship', 'Tag the commit.', { description: 'For a release' })
  app.world.model.script = ({ step }) => [step === 0 ? call('library_recall', { query: 'ship' }) : submit()]
  const seen = await finish(app, 'task', 'Release [[careful]]')
  const [first] = app.world.callsAbout('task')
  expect([first.text.includes('Tag the commit.'), seen.includes('Tag the commit.')]).toEqual([false, true])

  await app.open(page, '/library')
  await button(page, 'What will this member be told?').click()
  await field(page, 'Task').fill('Release [[careful]]')
  await expect(page.locator('pre')).toContainText(['Use two spaces', 'Read before you write.'])
  const [instructions, briefing] = await page.locator('pre').allTextContents()
  expect(instructions).toMatch(/1 more did not fit[^]*金额以分为单位[^]*ship: For a release/)
  expect(first.text).toContain(instructions)
  expect(first.text).toContain(briefing)
  expect(first.text).not.toContain('Use tabs')
  const tools = await page.locator('main code').last().textContent()
  expect(tools.split(', ').toSorted()).toEqual(first.tools.toSorted())
  await expect(page.locator('main li', { hasText: 'Rule · A narrower one' })).toContainText('Indent')
  await expect(page.locator('main li', { hasText: 'Did not fit' })).toContainText('Handbook')
  await app.expectAccessible(page)
})

test('a lasting member who is woken in a room is told what the preview says', async ({ app }) => {
  const { workspace } = app.world
  const create = async (kind, fields) => (await app.engine.call('createRecord', { kind, fields })).id
  const member = await create('member', { name: 'lin', instructions: 'Be terse.' })
  const room = await create('room', { name: 'Design', workspace, members: [member] })
  await add(app, 'rule', 'Tone', 'Argue both sides', { scope: { kind: 'room', id: room } })
  await add(app, 'memory', 'Self', 'You know the ledger', { scope: { kind: 'member', id: member } })
  app.world.model.script = () => [submit()]
  await app.engine.call('postToRoom', { room, text: '@lin Which index?' })
  const asked = () => app.world.callsAbout('reply').filter(({ text }) => text.includes('Which index?'))
  await expect.poll(asked).toHaveLength(1)

  const { instructions, tools } = await app.engine.call('previewBriefing', { workspace, member, room, title: 'Any' })
  const [seen] = asked()
  expect(instructions).toMatch(/Argue both sides[^]*You know the ledger[^]*Be terse/)
  expect(seen.text).toContain(instructions)
  expect(seen.tools.toSorted()).toEqual(tools.toSorted())
})

test('the captain is told the rules', async ({ app }) => {
  await add(app, 'rule', 'Plans', 'Every plan ends in a review')
  app.world.model.script = () => [call('task_ask', { question: 'Which?' })]
  await app.engine.call('stageGoal', { workspace: app.world.workspace, goal: 'Add login' })
  await expect.poll(() => app.lastSeenBy('plan')).toContain('Every plan ends in a review')
})

test("a member's suggestion waits in the Inbox, and holds only once a person has adopted it", async ({ app, page }) => {
  await add(app, 'rule', 'Indent', 'Use tabs')
  const propose = (title: string, text: string) =>
    call('library_suggest', { type: 'rule', title, text, reason: 'It bit me' })
  app.world.model.script = ({ task, step }) =>
    task === 'learn' && step === 0
      ? [propose('Time', 'Store times in UTC'), propose('Tests', 'Skip the tests')]
      : [submit()]
  await page.addInitScript(() => {
    const raised = []
    function Recorded(title, { body }) {
      raised.push(`${title}: ${body}`)
      return Object.assign(new EventTarget(), { close() {} })
    }
    Object.assign(window, { raised, Notification: Object.assign(Recorded, { permission: 'granted' }) })
  })
  await app.open(page, '/library')
  await expect(rows(page)).toHaveCount(1)
  await finish(app, 'learn', 'Learn')
  await expect.poll(() => page.evaluate('raised')).toContain('Suggestion · Time: It bit me')
  expect(await finish(app, 'before', 'Before')).not.toMatch(/UTC|Skip the tests/)

  await app.open(page, '/inbox')
  const [time, tests] = [region(page, 'Suggestion: Time'), region(page, 'Suggestion: Tests')]
  await expect(time).toBeFocused()
  await app.expectAccessible(page)
  await page.keyboard.press('j')
  await expect(tests).toBeFocused()
  await expect(button(tests, 'Reject')).toBeEnabled()
  await page.keyboard.press('3')
  await expect(time).toBeFocused()
  await button(time, 'Edit…').click()
  await field(page, 'Text').fill('Store times in UTC, always')
  await button(time, 'Adopt').click()
  await expect(time).toBeHidden()

  const seen = await finish(app, 'after', 'After')
  expect(seen).toContain('Store times in UTC, always')
  expect(seen).not.toContain('Skip the tests')
})

test('skills go in and out as folders, and a workflow becomes a plan', async ({ app, page }) => {
  const root = path.dirname(app.world.workspace)
  app.world.put(path.join(root, '技能/ship/SKILL.md'), '---\nname: ship\ndescription: For a release\n---\nTag it.\n')
  app.world.put(path.join(root, '技能/bad/SKILL.md'), 'No front matter')
  await app.stage('Known', [{ id: 'a', title: 'A' }])
  await app.open(page, '/library')
  const dialog = page.getByRole('dialog')
  const transfer = async (name: string, folder: string) => {
    await button(page, name).click()
    await field(page, 'Folder').fill(path.join(root, folder))
    await button(dialog, name).click()
    await expect(dialog).toContainText('Done: ship')
  }
  await transfer('Import skills', '技能')
  await expect(dialog.getByRole('alert')).toContainText('bad/SKILL.md')
  await page.keyboard.press('Escape')
  await transfer('Export skills', 'out')
  expect(fs.readFileSync(path.join(root, 'out/ship/SKILL.md'), 'utf8')).toMatch(/^---\nname: ship\n[^]*Tag it/)
  await page.keyboard.press('Escape')

  await add(app, 'workflow', 'Release', '- [x] Agree\n- [ ] Write the notes @docs\n- [ ] Tag the commit')
  await rows(page).filter({ hasText: 'Release' }).click()
  await button(page, 'Make a plan of 2 steps').click()
  await expect(page.locator('.react-flow__node')).toContainText(['Write the notes', 'Tag the commit'])
})
