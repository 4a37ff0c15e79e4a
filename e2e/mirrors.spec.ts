import { button, expect, expectAccessible, openApp, region, test } from './support/browser.ts'
import { task } from './support/editor.ts'
import { appendLog, asked, header } from './support/session-logs.ts'
import { World } from './support/world.ts'

const team = (status) =>
  JSON.stringify({
    id: 'maps',
    description: 'Draw the <b>地图</b>',
    members: [{ name: 'ai', id: 'session-ai', role: 'engineer' }],
    tasks: [
      { id: 't1', subject: 'Survey the coast', status, assignee: 'ai' },
      { id: 't2', subject: 'Ink the chart', status: 'pending', dependencies: ['t1', 't9'] },
    ],
  })

test('another plugin’s run is followed with its problems, leads to its conversations, and is continued here', async ({
  page,
}) => {
  await using world = await World.create()
  appendLog(world.dshHome, 'session-ai', [header('session-ai'), asked('Start at the harbour')])
  await world.cli('run', world.put('../plan.json', '{ goal: Other, members: [ana], tasks: [{ id: a, title: A }] }'))
  await openApp(page, world)
  await page.getByRole('link', { name: 'Other teams' }).click()
  await expect(page.getByText('No runs of other plugins')).toBeVisible()

  world.put('.agent-teams/maps/team.json', team('in_progress'))
  const run = page.getByRole('article', { name: 'maps' })
  await expect(run).toContainText('Draw the <b>地图</b>')
  await expect(run).toContainText('t2 depends on t9, which does not exist.')
  world.put('.agent-teams/maps/team.json', team('completed'))
  await expect(run).toContainText('1/2 completed')
  await expectAccessible(page)

  await run.getByRole('link', { name: 'ai', exact: true }).click()
  await expect(region(page, 'Conversation')).toContainText('Start at the harbour')
  await page.goBack()
  await button(run, 'Continue here').click()
  await expect(task(page, 't2')).toContainText('Ink the chart')
  await expect(task(page, 't1')).toHaveCount(0)
})
