import fs from 'node:fs'
import type { Locator, Page } from '@playwright/test'
import type { NewFields, Stored } from '#shared/workbench/records.ts'
import { button, expect, region } from './support/browser.ts'
import { bash, call, submit, write, writeAndSubmit } from './support/script.ts'
import { type App, pressWhileComposing, test } from './support/shared-app.ts'

const propose = (changes: object) => [call('plan_propose', changes)]
const rowOf = (team: Locator, name: string) => team.getByRole('listitem').filter({ hasText: name })

/** The first leads. */
async function createTeam(app: App, name: string, people: NewFields<'member'>[]): Promise<Stored[]> {
  const made = []
  for (const fields of people) made.push(await app.engine.call('createRecord', { kind: 'member', fields }))
  const members = made.map(({ id }) => id)
  await app.engine.call('createRecord', { kind: 'team', fields: { name, members, lead: members[0] } })
  return made
}

async function add(page: Page, kind: 'member' | 'team', name: string): Promise<void> {
  await button(page, `New ${kind}`).first().click()
  await page.getByRole('dialog').getByLabel('Name').fill(name)
  await page.keyboard.press('Enter')
}

test('members are made, form a team with a lead, and retire', async ({ page, app }) => {
  await app.open(page, '/team')
  await add(page, 'member', 'Mia')
  const mia = region(page, 'Mia')
  await expect(mia).toContainText('Runs on deepseek-v4-flash')
  await mia.getByLabel('Model').selectOption('deepseek-official/deepseek-v4-pro')
  await expect(mia).toContainText('Runs on deepseek-v4-pro')
  await mia.getByLabel('Prepare command').fill('npm ci && npm run build')
  await page.keyboard.press('Enter')
  await expect(mia.getByRole('alert')).toContainText('“&&” needs a shell')
  await mia.getByLabel('Prepare command').fill('npm run build')
  await button(mia, 'Save').click()
  await expect(page.getByRole('link', { name: /Mia.*deepseek-v4-pro/ })).toBeVisible()

  await add(page, 'member', 'ｍＩＡ')
  await expect(page.getByRole('alert')).toContainText('There is a member named “Mia” already')
  await page.getByRole('dialog').getByLabel('Name').fill('小')
  await pressWhileComposing(page, 'Enter')
  await page.keyboard.press('Enter')
  await expect(region(page, '小你')).toContainText('No tasks yet')

  await page.getByRole('main').getByRole('link', { name: 'Teams' }).click()
  await add(page, 'team', 'Web')
  const web = region(page, 'Web')
  for (const name of ['Mia', '小你']) {
    await web.getByLabel('Member to add').selectOption({ label: `${name} · engineer` })
    await button(web, 'Add').click()
    await expect(rowOf(web, name)).toBeVisible()
  }
  await expect(rowOf(web, 'Lead')).toContainText('Mia')
  await button(web, 'Make 小你 the lead').click()
  await expect(rowOf(web, 'Lead')).toContainText('小你')
  await button(web, 'Remove 小你').click()
  await expect(page.getByRole('alertdialog')).toContainText('The team will have no lead')
  await button(page, 'Remove the lead').click()
  await expect(web).toContainText('No lead.')
  const team = (await app.engine.call('listRecords', { kind: 'team' })).at(-1)?.id
  const room = await app.engine.call('createRecord', { kind: 'room', fields: { name: 'Web talk', team } })
  await expect(web.getByRole('link', { name: 'Web talk' })).toHaveAttribute('href', `#/rooms/${room.id}`)
  await app.expectAccessible(page)

  await web.getByRole('link', { name: 'Mia' }).click()
  await button(mia, 'Retire').click()
  await button(page.getByRole('alertdialog'), 'Retire').click()
  await expect(button(mia, 'Bring back')).toBeVisible()
  await page.goBack()
  await expect(web).toContainText('小你')
  await expect(web).not.toContainText('Mia')
  await expect(button(web, 'Start a run')).toBeDisabled()
})

test('a run starts from a team, which its lead must plan with as it is', async ({ page, app }) => {
  const [, bo] = await createTeam(app, 'Core', [
    { name: 'Ana', role: 'architect', instructions: 'Plan in small steps.', model: 'deepseek-v4-pro' },
    { name: 'Bo', profile: 'Knows the login code', instructions: 'Name things well.' },
    { name: 'Rex', permission: 'read-only' },
  ])
  const tasks = [
    { id: 'api', title: 'Login endpoint', member: 'Bo', inScope: ['api.txt'] },
    { id: 'look', title: 'Look around', member: 'Rex' },
  ]
  const replies = {
    plan: [
      propose({ goal: 'x', members: [{ name: 'Rex', tools: ['write'] }, { name: 'Zed' }], tasks }),
      propose({ goal: 'x', members: [{ name: 'Bo', role: 'engineer' }], tasks }),
    ],
    api: [
      [bash('touch stray.txt'), submit()],
      [bash('rm stray.txt'), write('api.txt'), submit()],
    ],
    look: [[write('tool.txt'), bash('touch shell.txt')], [submit()]],
  }
  app.world.model.script = ({ task }) => replies[task].shift()
  await app.open(page, '/team/teams')
  await button(region(page, 'Core'), 'Start a run').click()
  await expect(page.getByRole('main')).toContainText('Ana, as the captain · Bo · Rex')
  await page.getByLabel('Repository folder').fill(app.world.workspace)
  await page.locator('textarea').fill('Add login')
  await page.keyboard.press('ControlOrMeta+Enter')
  await button(region(page, 'Plan to approve'), 'Approve').click()
  await expect(region(page, 'Ready to deliver')).toBeVisible()

  const { run } = await app.engine.call('getRun', {})
  expect(app.lastSeenBy('plan')).toContain('Bo (engineer): Knows the login code')
  expect(app.lastSeenBy('plan')).toContain("“Rex” is the person's own member")
  expect(app.lastSeenBy('plan')).toContain('“Zed” is not in the team')
  expect(app.lastSeenBy('plan')).toContain('Plan in small steps.')
  expect(app.lastSeenBy('api')).toContain('Name things well.')
  expect(run.tasks[0].attempt?.seat?.route.model).toBe('deepseek-v4-pro')
  expect(app.world.git('-C', app.world.workspace, 'diff', '--name-only', 'main', run.branch).trim()).toBe('api.txt')

  await app.engine.call('updateRecord', {
    kind: 'member',
    id: bo.id,
    revision: 1,
    fields: { name: 'Bob', isRetired: true },
  })
  await app.open(page, `/team/members/${bo.id}`)
  const history = region(page, 'History')
  await expect(history).toContainText('0% (0 of 1)')
  await app.expectAccessible(page)
  await history.getByRole('link', { name: /Login endpoint.*Reworked · [\d.]+k tokens/ }).click()
  await expect(page).toHaveURL(new RegExp(`/runs/${run.id}/tasks/api`))
})

test("a member's prepare command runs first, and its failure leaves the task untouched", async ({ page, app }) => {
  const [pat] = await createTeam(app, '后端', [{ name: 'Pat', role: 'backend', prepare: 'ls no-such-file' }])
  const blanks = [{ id: 'implement', inScope: ['implement.txt'], verify: ['test -f implement.txt'] }]
  app.world.model.script = (cue) =>
    ({ plan: propose({ tasks: blanks }), implement: writeAndSubmit(cue) })[cue.task] ?? [submit({ verdict: 'pass' })]
  const goal = ['run', '--goal', 'Add logout', '--workspace', app.world.workspace, '--template', 'implement-verify']
  const outcome = await app.world.cli(...goal, '--team', '后端', '--approve', '--json')
  expect(outcome.code, outcome.stderr).toBe(3)
  const { id, gates } = JSON.parse(outcome.stdout)
  expect(gates).toMatchObject([{ kind: 'prepare', task: 'implement' }])
  expect(app.world.callsAbout('implement')).toEqual([])

  const prepare = `sh -c 'printf "[%s]" "$@" > made.txt' sh 'a; $HOME *' "it's 好"`
  await app.engine.call('updateRecord', { kind: 'member', id: pat.id, revision: 1, fields: { prepare } })
  const made = Promise.withResolvers<string>()
  const { script } = app.world.model
  app.world.model.script = async (cue) => {
    const { attempt } = (await app.read(id)).tasks[1]
    if (cue.task === 'implement') made.resolve(fs.readFileSync(`${attempt?.seat?.lane}/made.txt`, 'utf8'))
    return script(cue)
  }
  await app.open(page, `/runs/${id}`)
  const gate = region(page, 'Preparation failed')
  await expect(gate).toContainText(/ls no-such-file.*No such file/s)
  await button(gate, /Retry|Try again/).click()
  expect(await made.promise).toBe("[a; $HOME *][it's 好]")
  await expect(region(page, 'Ready to deliver')).toBeVisible()

  const run = await app.read(id)
  expect(run.tasks.map(({ attempt }) => attempt?.member)).toEqual(['Pat', 'Pat', 'qa'])
  expect(app.world.git('-C', app.world.workspace, 'diff', '--name-only', 'main', run.branch).trim()).toBe(
    'implement.txt',
  )
  const history = await app.engine.call('getMemberHistory', { member: pat.id, limit: 1 })
  expect(history).toMatchObject({ runs: 1, tasks: 2, entries: [{ task: 'implement', state: 'completed' }] })
})
