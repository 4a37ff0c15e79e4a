// Reading the runs of other team plugins, with no DSH running.
import { expect, test } from 'vitest'
import { journal, teamRow, workspace } from '../support/plugin-files.ts'
import { appendLog, header } from '../support/session-logs.ts'
import { World } from '../support/world.ts'

const team = JSON.stringify({
  id: '地图',
  members: [{ name: '小艾', role: 'engineer', status: 'removed' }],
  tasks: [
    { id: 't1', subject: 'Survey', status: 'completed' },
    {
      id: 't2',
      subject: 'Draw\u001B[2J \u009Bit',
      status: 'in_progress',
      assignee: '小艾',
      dependencies: ['t1', 't9'],
    },
  ],
})

test('a run is shown with its problems, and what is left of it can be staged', async () => {
  await using world = await World.create({ files: { '.agent-teams/archive/地图/team.json': team } })
  expect((await world.cli('mirror', '--json')).json()).toMatchObject({
    runs: [
      {
        source: 'agent-teams',
        id: '地图',
        tasks: [{ state: 'completed' }, { state: 'running', dependsOn: ['t1', 't9'] }],
        problems: ['t2 depends on t9, which does not exist.', 't2 is marked as running, but the run has ended.'],
      },
    ],
  })
  const shown = await world.cli('mirror')
  const plan = await world.cli('mirror', '--plan', '地图')
  expect(shown.stdout).toContain('✓ t1: Survey')
  expect(shown.stdout + plan.stdout).not.toMatch(/[^\P{Cc}\n]/u)
  expect(world.git('status', '--porcelain')).toBe('')

  const staged = await world.cli('run', world.put('../plan.yaml', plan.stdout), '--json')
  expect(staged.json()).toMatchObject({ state: 'staged', tasks: [{ id: 't2', member: '小艾' }] })
})

test('a folder with no runs says so, and a missing folder or run is refused', async () => {
  await using world = await World.create()
  expect(await world.cli('mirror')).toMatchObject({ code: 0, stdout: expect.stringContaining('No runs') })
  expect(await world.cli('mirror', 'nowhere')).toMatchObject({ code: 2, stderr: expect.stringContaining('no folder') })
  expect(await world.cli('mirror', '--plan', 'x')).toMatchObject({ code: 2, stdout: '' })
})

test('DSH’s own teams and the bots’ board are listed apart from the workspace’s runs', async () => {
  await using world = await World.create()
  const row = (lead) => teamRow(lead, 'task', { id: 'task-1', subject: 'Sweep' })
  appendLog(world.dshHome, 'here', [header('here', { cwd: world.workspace }), row('here')])
  appendLog(world.dshHome, 'elsewhere', [header('elsewhere'), row('elsewhere')])
  workspace({ 'cs-bots/board.jsonl': journal([{ id: 't-1', subject: 'Cart' }]) }, world.dshHome)
  expect((await world.cli('mirror', '--json')).json()).toMatchObject({
    runs: [],
    nativeTeams: [{ source: 'dsh', id: 'here', tasks: [{ title: 'Sweep', state: 'pending' }] }],
    bots: [{ source: 'cs-bots', tasks: [{ title: 'Cart' }] }],
  })
  expect((await world.cli('mirror', '--plan', 'cs-bots', '--json')).json()).toMatchObject({ tasks: [{ id: 't-1' }] })
})
