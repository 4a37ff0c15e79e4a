// The whole path, as a person takes it by keyboard alone: from a DSH that has never heard of us to work on their own branch.
import fs from 'node:fs'
import path from 'node:path'
import type { Locator } from '@playwright/test'
import { button, card, expect, expectAccessible, openApp, panel, region, test } from './support/browser.ts'
import { edit, read, type Reply, submit, write } from './support/script.ts'
import { World } from './support/world.ts'

const PLAN = `
goal: Greet in two languages
prepare: [node --version]
members:
  - { name: ana, role: backend, effort: low }
  - { name: bo, role: backend }
  - { name: rex, role: reviewer }
tasks:
  - id: english
    title: English greeting
    kind: implementation
    member: ana
    objective: en.txt greets the reader
    acceptance: [It says hello]
    inScope: [en.txt]
    verify: [grep hello en.txt]
  - id: french
    title: French greeting
    kind: implementation
    member: bo
    objective: fr.txt greets the reader
    acceptance: [It says bonjour]
    inScope: [fr.txt]
    verify: [cat fr.txt && grep -q bonjour fr.txt]
  - id: review
    title: Review the greetings
    kind: review
    member: rex
    reviews: [english, french]
    objective: Find wrong words
    acceptance: [No high finding]
`

const REPLIES: Record<string, Reply[]> = {
  english: [[write('en.txt', 'hello\n'), submit()]],
  french: [
    { text: 'I will write **one word**.', calls: [write('fr.txt', 'bonsoir\n'), submit()] },
    [read('fr.txt'), edit('fr.txt', 'bonsoir', 'bonjour'), submit({ summary: 'It is daytime now.' })],
  ],
  review: [[submit({ verdict: 'pass' })]],
}

const MOST_TABS = 20

/** Tabs to it. Fails if it is far away, or if the focus is nowhere on the way. */
async function reach(target: Locator, key = 'Tab'): Promise<void> {
  const page = target.page()
  await expect(target).toBeEnabled()
  for (let presses = 0; !(await target.evaluate((element) => element.matches(':focus'))); presses++) {
    await expect(page.locator('body :focus')).toBeVisible()
    expect(presses).toBeLessThan(MOST_TABS)
    await page.keyboard.press(key)
  }
}

async function choose(target: Locator, key?: string): Promise<void> {
  await reach(target, key)
  await target.page().keyboard.press('Enter')
}

async function answerFirst(gate: Locator): Promise<void> {
  await gate.page().keyboard.type('ga')
  await expect(gate).toBeFocused()
  await expect(gate.getByRole('button').first()).toBeEnabled()
  await gate.page().keyboard.press('1')
  await expect(gate).toBeHidden()
  await expect(gate.page().getByRole('main')).toBeFocused()
}

test('a plan becomes verified work on the branch it started from', async ({ page }) => {
  const membersMayAnswer = Promise.withResolvers<void>()
  await using world = await World.create({
    files: { 'plans/greet.yaml': PLAN },
    script: ({ task, step }) => membersMayAnswer.promise.then(() => REPLIES[task]?.[step] ?? 400),
  })
  const start = world.git('rev-parse', 'main')
  await world.startDsh()
  await openApp(page, world)
  const { keyboard } = page

  await test.step('connect', async () => {
    await expect(region(page, 'Your DSH')).toContainText('running, not connected')
    await choose(button(page, 'Connect to DSH'))
    await expect(page.getByRole('contentinfo')).toContainText('DSH connected')
  })

  await test.step('pick the repository and the plan file', async () => {
    const dialog = page.getByRole('dialog')
    await choose(button(region(page, 'Your DSH'), 'New run'))
    await choose(button(page, 'Choose folder…'))
    await expect(dialog.getByLabel('Path')).toHaveValue(path.join(world.root, 'user'))
    await choose(button(dialog, 'Go up one folder'))
    await choose(button(dialog, 'project git repository'))
    await expectAccessible(page)
    await choose(button(dialog, 'Choose this folder'))
    await expect(button(page, 'Choose folder…')).toBeFocused()
    await reach(page.getByRole('radio', { name: 'From a goal' }))
    for (const name of ['Draw it', 'From a file']) {
      await keyboard.press('ArrowRight')
      await expect(page.getByRole('radio', { name })).toBeFocused()
    }
    await keyboard.press('Space')
    await choose(button(page, 'Choose file…'))
    await choose(button(dialog, 'plans'))
    await choose(button(dialog, 'greet.yaml'))
    await expect(button(page, 'Choose file…')).toBeFocused()
    await keyboard.press('ControlOrMeta+Enter')
  })

  await test.step('see the graph and every command, then approve', async () => {
    await expect(card(page, 'Review the greetings')).toContainText('After English greeting and French greeting.')
    await expect(card(page, 'Deliver to main')).toBeVisible()
    await expect(region(page, 'Plan to approve').getByRole('listitem')).toHaveText([
      'node --version',
      'grep hello en.txt',
      'cat fr.txt && grep -q bonjour fr.txt',
    ])
    await expectAccessible(page)
    expect(world.model.calls).toEqual([])
    await answerFirst(region(page, 'Plan to approve'))
  })

  await test.step('watch two members work at once', async () => {
    await expect.poll(() => new Set(world.model.calls.map(({ task }) => task))).toEqual(new Set(['english', 'french']))
    await expect(card(page, 'English greeting')).toContainText('thinking')
    await expect(card(page, 'French greeting')).toContainText('thinking')
    await expect(page.getByRole('contentinfo')).toContainText('2 members working')
  })

  await test.step('follow a conversation in which a hand-in is refused and mended', async () => {
    await keyboard.press('F6')
    await choose(card(page, 'French greeting'))
    await expect(panel(page)).toBeFocused()
    await choose(button(panel(page), /^Assignment/))
    await expect(panel(page)).toContainText('Task french: French greeting')
    await choose(button(panel(page), /^Assignment/))
    membersMayAnswer.resolve()

    await expect(panel(page).locator('strong')).toHaveText('one word')
    const refused = panel(page).getByRole('article', { name: 'Hand-in 1 refused' })
    await expect(refused).toContainText('exit 1')
    await expect(refused.locator('pre')).toHaveText('bonsoir')
    await expect(panel(page).getByRole('article', { name: 'Hand-in 2 accepted' })).toContainText('It is daytime now.')
    await choose(button(panel(page), 'read 1 file, made 1 edit'))
    await expect(panel(page)).toContainText('-bonsoir+bonjour')
  })

  await test.step('deliver', async () => {
    const gate = region(page, 'Ready to deliver')
    await expect(gate).toContainText('2 of 2 checks passed')
    await expect(gate).toContainText('2 files changed +2')
    await expectAccessible(page)
    expect(world.git('rev-parse', 'main')).toBe(start)
    const checkedCommit = /passed on (\w{7})/.exec(await gate.innerText())?.[1]

    await answerFirst(gate)
    await expect(region(page, 'Delivered to main')).toBeVisible()
    expect(world.git('rev-parse', '--short=7', 'main')).toBe(checkedCommit)
    expect(world.git('show', 'main:en.txt')).toBe('hello')
    expect(fs.readFileSync(path.join(world.workspace, 'fr.txt'), 'utf8')).toBe('bonjour\n')
    expect(world.git('status', '--porcelain')).toBe('')
  })

  await test.step('reload and go back without losing the place', async () => {
    await keyboard.press('Shift+F6')
    await expect(page.getByRole('navigation')).toBeFocused()
    await keyboard.press('Shift+F6')
    await keyboard.press('Shift+F6')
    await expect(panel(page)).toBeFocused()
    await reach(panel(page).getByRole('tab', { name: 'Conversation' }))
    await keyboard.press('ArrowRight')
    await expect(page).toHaveURL(/contract/)
    await page.reload()
    await expect(panel(page)).toContainText('fr.txt greets the reader')
    await page.goBack()
    await expect(panel(page)).toBeHidden()
    await expect(card(page, 'Delivered to main')).toBeVisible()
  })
})
