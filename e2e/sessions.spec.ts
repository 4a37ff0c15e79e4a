import fs from 'node:fs'
import { openEngine } from '../src-main/engine/open.ts'
import { button, expect, expectAccessible, openApp, region, test } from './support/browser.ts'
import { DshWindow } from './support/dsh-api.ts'
import { task } from './support/project.ts'
import { call, submit, write } from './support/script.ts'
import { appendLog, asked, header, ran, replied, titled } from './support/session-logs.ts'
import { World } from './support/world.ts'

test('with no DSH running, its sessions are listed, followed and searched, and a hit opens at its message', async ({
  page,
}) => {
  await using world = await World.create()
  await openApp(page, world)
  await page.getByRole('link', { name: 'Conversations' }).click()
  await expect(page.getByText('No sessions yet')).toBeVisible()

  const thoughts = (from) => Array.from({ length: 300 }, (_, index) => replied(`Thought ${from + index}.`))
  const middle = ran('npm test', '<b>账单</b> failed in roundHalfUp')
  appendLog(world.dshHome, 'top', [
    header('top'),
    asked('Mend it'),
    titled('Mend the invoices'),
    ...thoughts(0),
    ...middle,
    ...thoughts(300),
  ])
  appendLog(world.dshHome, 'child', [
    header('child', { parentSession: 'top', origin: 'subagent' }),
    asked('Read the tax rules'),
  ])
  appendLog(world.dshHome, 'fork', [header('fork', { parentSession: 'top' }), asked('Try another way')])
  appendLog(world.dshHome, 'junk', Buffer.from('not a log\n'))
  await expect(page.getByText('1 log could not be read in full')).toBeVisible()
  await expect(page.getByRole('link', { name: /Try another way/ })).toBeVisible()
  await button(page, '1 subagent · status unknown').click()
  await expect(page.getByRole('link', { name: /Read the tax rules/ })).toBeVisible()

  await page.getByRole('link', { name: /Mend the invoices/ }).click()
  await expect(page.getByText('Thought 599.')).toBeInViewport()
  appendLog(world.dshHome, 'top', [asked('And the totals?'), replied('They add up **now**.')])
  await expect(page.getByText('They add up now.')).toBeInViewport()

  const find = page.getByRole('textbox', { name: 'Find' })
  await find.fill('thought 29')
  await expect(page.getByText('1/11')).toBeVisible()
  await find.press('Enter')
  await expect(page.getByText('2/11')).toBeVisible()
  await expect(page.getByText('Thought 290.')).toBeInViewport()
  await page.getByLabel('Show steps').check()
  await expect(page.getByText('failed in roundHalfUp')).toBeInViewport()
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Export as Markdown').click()])
  expect(fs.readFileSync(await file.path(), 'utf8')).toContain('## Tool result\n\n```\n<b>账单</b> failed')

  await page.getByRole('searchbox').fill('账单 halfdown')
  await expect(page.getByText('Nothing holds all of these words.')).toBeVisible()
  await page.getByRole('searchbox').fill('账单 halfup')
  const hit = page.getByRole('link', { name: /<b>账单<\/b>/ })
  await expect(hit).toBeVisible()
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(hit).toHaveAttribute('aria-current', 'page')
  await expect(region(page, 'Conversation').getByText('failed in roundHalfUp')).toBeInViewport()
  await page.keyboard.press('ArrowRight')
  await expect(region(page, 'Conversation')).toBeFocused()
  await page.emulateMedia({ colorScheme: 'dark' })
  await expectAccessible(page)
  await page.reload()
  await expect(region(page, 'Conversation').getByText('failed in roundHalfUp')).toBeInViewport()

  const dshHome = `${world.dshHome}-other`
  appendLog(dshHome, 'other', [header('other'), asked('In another home'), { type: 'novel' }])
  const engine = await openEngine({ dataFolder: world.dataFolder })
  await engine.call('saveSettings', { changes: { dshHome } }).finally(engine.shutDown)
  await expect(page.getByRole('link', { name: /In another home.*1 unknown event/ })).toBeVisible()
  await expect(page.getByRole('link', { name: /Mend the invoices/ })).toBeHidden()
})

test('a real DSH’s subagent is counted, read as it types and opened in DSH, and a member’s work is found', async ({
  page,
}) => {
  const { promise: seen, resolve: see } = Promise.withResolvers<void>()
  const halfRead = Promise.withResolvers<void>()
  const delegate = call('subagent', { description: 'scout', prompt: 'Task child: Look', run_in_background: false })
  const notes = call('artifact_write', { name: 'NOTES.md', text: 'The pendulum is too long.' })
  await using world = await World.create({
    script({ task: id, step }) {
      if (id === 'a') return { text: 'Mind the \u001B[31mleap second', calls: [write('a.txt'), notes, submit()] }
      const text = `First words. ${'And more. '.repeat(40)}Last words.`
      if (id === 'child') return seen.then(() => ({ text, durationMs: 100, restAfter: halfRead.promise }))
      return id === 'parent' && step === 0 ? [delegate] : 'Done'
    },
  })
  const window = new DshWindow(await world.startDsh())
  await world.cli('connect')
  await openApp(page, world, '/sessions')
  await window.prompt(await window.open(world.workspace), 'Task parent: Delegate')
  await button(page, '1 subagent · 1 running').click()
  await expect(page.getByRole('search').getByRole('img', { name: 'Running' })).toHaveCount(2)
  await page.getByRole('link', { name: /scout|Task child/ }).click()
  await expect(region(page, 'Conversation')).toContainText('Task child')
  see()
  await expect(region(page, 'Conversation')).toContainText('First words.')
  await expect(region(page, 'Conversation')).not.toContainText('Last words.')
  halfRead.resolve()
  await expect(region(page, 'Conversation').getByText(/First words/)).toContainText('Last words.')
  await expect(button(page, '1 subagent · none running')).toBeVisible()
  const [dshPage] = await Promise.all([page.context().waitForEvent('page'), button(page, 'Open in DSH').click()])
  await expect(dshPage.getByText('Last words.').first()).toBeVisible()
  await dshPage.close()

  const tasks = [
    { ...task('a'), title: 'Wind the clock', acceptance: ['It knows the leap second'], artifacts: ['NOTES.md'] },
  ]
  const plan = world.put('../plan.json', JSON.stringify({ goal: 'Test', members: ['ana'], tasks }))
  await world.cli('run', plan, '--approve')
  const found = async (...words) => (await world.cli('search', ...words)).stdout
  await expect.poll(() => found('second', 'mind', '--prose', '--folder', '.')).toContain('Mind the leap second')
  expect(await found('leap', '--in', 'tasks', '--days', '1')).toMatch(/^Wind the clock .*\n {2}Task .*\n$/)
  await page.getByRole('searchbox').fill('leap second')
  await page.getByRole('link', { name: /Mind the/ }).click()
  await expect(region(page, 'Conversation')).toContainText('leap second')
  await page.getByLabel('What to search').selectOption('Tasks')
  await expect(page.getByRole('list', { name: 'Conversations' })).toBeHidden()
  await page.getByRole('list', { name: 'Tasks and artifacts' }).getByRole('link').click()
  await expect(page.getByText('It knows the leap second', { exact: true })).toBeVisible()

  await page.getByRole('link', { name: 'Conversations' }).click()
  await page.getByRole('searchbox').fill('pendulum')
  await page.getByRole('link', { name: /^NOTES.md/ }).click()
  await expect(page.getByRole('article', { name: 'NOTES.md' })).toContainText('The pendulum is too long.')
})
