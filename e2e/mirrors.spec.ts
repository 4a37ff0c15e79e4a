import fs from 'node:fs'
import path from 'node:path'
import { button, card, expect, expectAccessible, openApp, panel, region, test } from './support/browser.ts'
import { task } from './support/editor.ts'
import { journal, workspace } from './support/plugin-files.ts'
import { appendLog, asked, header, replied } from './support/session-logs.ts'
import { World } from './support/world.ts'

const team = (status) =>
  JSON.stringify({
    id: 'maps',
    description: 'Draw the <b>地图</b>',
    members: [{ name: 'ai', id: 'session-ai', role: 'engineer' }],
    tasks: [
      { id: 't1', subject: 'Survey the coast', status, assignee: 'ai', attemptId: 'try-7' },
      { id: 't2', subject: 'Ink the chart', status: 'pending', dependencies: ['t1', 't9'] },
    ],
  })

test('another plugin’s run is found, followed as a graph, leads to its conversations, and is continued here', async ({
  page,
}) => {
  await using world = await World.connected()
  const chatter = Array.from({ length: 40 }, (_, index) => [asked(`Next ${index}`), replied('Done')]).flat()
  const rows = [...chatter, asked('try-7: start at the harbour'), ...chatter]
  appendLog(world.dshHome, 'session-ai', [header('session-ai', { cwd: world.workspace }), ...rows])
  await openApp(page, world, '/teams')
  await expect(page.getByText('No runs of other teams')).toBeVisible()

  world.put('.agent-teams/maps/team.json', team('in_progress'))
  await page.getByRole('navigation').getByRole('link', { name: 'Draw the <b>地图</b> agent-teams · read-only' }).click()
  await expect(region(page, '2 problems')).toContainText('t2 depends on t9, which does not exist.')
  await expect(region(page, '2 problems')).toContainText('t1 is marked as running, but its session is not running')
  await expect(card(page, 'Ink the chart')).toContainText('after Survey the coast')

  await card(page, 'Survey the coast').click()
  await expect(panel(page).getByText('start at the harbour')).toBeInViewport()
  world.put('.agent-teams/maps/team.json', team('completed'))
  await expect(card(page, 'Survey the coast')).toContainText('completed')
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await expect(card(page, 'Survey the coast')).toBeFocused()

  await page.getByRole('list', { name: 'Members' }).getByRole('link', { name: 'ai' }).click()
  await expect(region(page, 'Conversation')).toContainText('Next 39')
  await page.goBack()
  await button(page, 'Continue here').click()
  await expect(task(page, 't2')).toContainText('Ink the chart')
  await expect(task(page, 't1')).toHaveCount(0)
})

test('a large board of cs-bots opens as a list, with its cycles, and claims nothing without DSH', async ({ page }) => {
  await using world = await World.create()
  const tasks = Array.from({ length: 2000 }, (_, index) => ({ id: `t-${index}`, subject: `Chore ${index}` }))
  const files = {
    'cs-bots/roster.jsonl': journal([{ id: 'bot-1', name: 'bo', cwd: world.workspace }]),
    'cs-bots/board.jsonl': journal([...tasks, { id: 't-x', subject: 'Cart', status: 'in_progress', ownerId: 'bot-1' }]),
    'cs-bots/cycle.jsonl': journal([{ id: 'c-1', taskId: 't-x', objective: 'A faster cart', phase: 'checking' }]),
  }
  workspace(files, world.dshHome)
  await openApp(page, world)
  await page.getByRole('link', { name: 'Bots’ board' }).click()
  await page.getByRole('searchbox').fill('cart bo')
  await expect(page.getByRole('tabpanel').getByRole('link')).toHaveText(['t-xCartbo · last written as running'])
  await page.getByRole('tab', { name: 'Cycles' }).click()
  await page.getByRole('link', { name: 'A faster cart' }).click()
  await expect(panel(page)).toContainText('t-x · bo')
  await page.getByRole('tab', { name: 'Graph' }).click()
  await expect(card(page, 'Cart')).toBeInViewport()
  expect(await page.locator('[data-node]').count()).toBeLessThan(200)

  fs.rmSync(path.join(world.dshHome, 'cs-bots'), { recursive: true })
  await expect(page.getByText('This run is not there any more')).toBeVisible()
})
