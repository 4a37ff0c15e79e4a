import fs from 'node:fs'
import path from 'node:path'
import type { Locator, Page } from '@playwright/test'
import Sqlite from 'better-sqlite3'
import { runState } from '#shared/run/progress.ts'
import { button, expect, openApp, region } from './support/browser.ts'
import { call, submit, write } from './support/script.ts'
import { type App, test } from './support/shared-app.ts'
import { until, World } from './support/world.ts'

async function openBlock(page: Page, name: string): Promise<Locator> {
  if (!(await page.getByRole('dialog').isVisible())) await button(page, 'Deep dive').click()
  await page.getByRole('tab', { name }).click()
  return page.getByRole('tabpanel', { name })
}

const figure = (block: Locator, name: string): Locator => block.locator(`dt:text-is("${name}") + dd`)

async function readyRun(app: App, tasks: object[], members?: object[]): Promise<string> {
  const run = await app.start('Dive', tasks, members)
  await until(async () => runState(await app.read(run)) === 'ready', 'a ready run')
  return run
}

test('a run shows in the insights and the blocks, and its check runs again without touching it', async ({
  page,
  app,
}) => {
  const { world, engine } = app
  const flag = path.join(world.root, 'flag')
  const outside = path.join(world.root, 'outside')
  let handIns = 0
  world.model.script = ({ task }) =>
    task === 'docs' && handIns++ === 0 ? [submit()] : [write(`${task}.txt`), submit()]
  await engine.call('saveSettings', { changes: { modelRules: [{ match: 'an*', model: 'deepseek-v4-pro' }] } })
  const id = await readyRun(
    app,
    [
      { id: 'api', title: 'Endpoint', member: 'ana', verify: [`touch ${outside}; cat api.txt && test ! -e ${flag}`] },
      { id: 'docs', title: 'Manual', member: '小明', verify: ['test -e docs.txt'], dependsOn: ['api'] },
    ],
    [{ name: 'ana' }, { name: '小明' }],
  )

  await app.open(page, '/insights')
  await expect(region(page, 'Throughput').locator('[data-total]')).toHaveText('2')
  await expect(region(page, 'First-pass rate').getByRole('cell', { name: '50%' })).toBeAttached()
  await expect(region(page, 'Rework').locator('[data-total]')).toHaveText('1')
  await expect(region(page, 'Tokens by member and model').getByRole('row', { name: /ana/ })).toContainText(
    'deepseek-v4-pro',
  )
  await engine.call('createRecord', {
    kind: 'entry',
    fields: { type: 'rule', title: '=先写测试', text: 'Test first.' },
  })
  await expect(region(page, 'Rules adopted')).toContainText('=先写测试')
  await expect(page.locator('[data-adoption]')).toHaveCount(6)
  const download = page.waitForEvent('download')
  await button(page, 'Export CSV').click()
  expect(fs.readFileSync(await (await download).path(), 'utf8')).toMatch(/^\uFEFFFrom,.*小明.*,50%,\d+,'=先写测试,/s)
  await app.expectAccessible(page)

  const registry = await openBlock(page, 'Registry')
  await button(registry, /^小明/).click()
  await expect(registry.getByRole('link', { name: 'Manual' })).toBeVisible()
  const routing = await openBlock(page, 'Routing')
  await expect(routing.getByRole('listitem').filter({ hasText: 'Endpoint' })).toContainText('an*')

  const verification = await openBlock(page, 'Verification')
  await expect(figure(verification, 'Failed')).toHaveText('1')
  const before = await app.read(id)
  const check = verification.getByRole('listitem').filter({ hasText: 'Endpoint' })
  await button(check, 'Run again').click()
  await expect(check).toContainText('the same result')
  fs.writeFileSync(flag, '')
  await button(check, 'Run again').click()
  await expect(check).toContainText('a different result')
  expect([await app.read(id), fs.existsSync(outside)]).toEqual([before, false])

  await check.getByRole('link', { name: 'Endpoint' }).click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(page.getByRole('complementary')).toContainText('Endpoint')
})

test('a throttled wake is flushed, and suggestions and subscriptions are listed', async ({ page, app }) => {
  const { world, engine } = app
  const create = async (kind, fields) => (await engine.call('createRecord', { kind, fields })).id
  const suggestion = call('library_suggest', {
    type: 'rule',
    title: 'Be brief',
    text: 'One line will do.',
    reason: 'Asked twice.',
  })
  world.model.script = () => [suggestion, submit()]
  const members = [await create('member', { name: 'wen' })]
  const room = await create('room', { name: 'Hall', members, workspace: world.workspace })
  const otherRoom = await create('room', { name: 'Yard', members, workspace: world.workspace })
  await create('subscription', { room, card: await create('card', { title: 'Tidy up' }) })
  await app.open(page, '/inbox')

  const wakes = await openBlock(page, 'Wake queue')
  // The throttle ends by itself within seconds, so a slow machine may need another go.
  await expect(async () => {
    for (const id of [room, otherRoom]) await engine.call('postToRoom', { room: id, text: '@wen hello' })
    await expect(figure(wakes, 'Throttled')).toHaveText(/[1-9]/, { timeout: 5000 })
    await button(wakes, 'Flush').click({ timeout: 5000 })
    await expect(wakes).toContainText(/[1-9] wakes? \w+ let through/, { timeout: 5000 })
  }).toPass()
  await expect(figure(wakes, 'In the queue')).toHaveText('0')

  await expect(await openBlock(page, 'Suggestions')).toContainText('Be brief')
  const subscriptions = await openBlock(page, 'Subscriptions')
  await button(subscriptions, 'Unsubscribe “Tidy up” from Hall').click()
  await expect(subscriptions).toContainText('No subscriptions')
  await page.keyboard.press('Escape')
  await expect(button(page, 'Deep dive')).toBeFocused()
})

test('a damaged row is shown and rebuilt, and all data moves to another folder and back', async ({ page, app }) => {
  const { world, engine } = app
  const id = await app.stage('Keep me', [{ id: 'a', title: 'A' }])
  await engine.call('discardRun', { run: id })
  const before = await app.read(id)
  const database = new Sqlite(path.join(world.dataFolder, 'control-room.db'))
  database.prepare("UPDATE runs SET state = '{' WHERE id = ?").run(id)
  database.close()

  await app.open(page, '/inbox')
  const storage = await openBlock(page, 'Storage')
  await expect(storage.getByRole('img', { name: 'Not valid JSON' })).toHaveCount(1)
  await button(storage, 'Rebuild from the journal').click()
  await expect(storage).toContainText(`run ${id}: its stored state is unreadable`)
  await expect(storage.getByRole('img', { name: 'Not valid JSON' })).toHaveCount(0)
  expect(await app.read(id)).toEqual(before)
  await button(storage, 'Back up now').click()
  await expect(storage).toContainText('Backed up.')
  await storage.getByLabel('Export to this folder').fill(world.root)
  await button(storage, 'Export').click()
  await expect(storage).toContainText('Exported to')
  await app.expectAccessible(page)

  await using other = await World.create()
  await openApp(page, other, '/inbox')
  await openBlock(page, 'Storage')
  await storage.locator('[type=file]').setInputFiles(path.join(world.workspace, 'README.md'))
  await expect(storage.getByRole('alert')).toContainText('README.md is not an export')
  await storage.locator('[type=file]').setInputFiles(fs.globSync(path.join(world.root, '*.db.gz')))
  await expect(storage).toContainText(/Added \d+ runs?/)
  await expect(storage.getByRole('list', { name: 'runs' })).toContainText('Keep me')

  const plan = other.put(
    '../plan.json',
    JSON.stringify({ goal: 'Under way', members: [{ name: 'ana' }], tasks: [{ id: 'late', title: 'Late' }] }),
  )
  const { gates, id: moved } = JSON.parse((await other.cli('run', plan, '--json')).stdout)
  await other.cli('approve', gates[0].id)
  expect((await other.cli('export', '../all.db.gz')).code).toBe(0)
  expect(await world.cli('import', plan)).toMatchObject({ code: 2, stderr: expect.stringContaining('not an export') })
  expect(JSON.parse((await world.cli('rebuild', '--json')).stdout).differences).toEqual([])
  const imported = await world.cli('import', path.join(other.root, 'all.db.gz'), '--json')
  expect(JSON.parse(imported.stdout)).toMatchObject({ added: { runs: 1 }, held: [moved] })
  expect([runState(await app.read(moved)), world.callsAbout('late')]).toEqual(['paused', []])
  await engine.call('pauseRun', { run: moved, paused: false })
  await until(() => world.callsAbout('late').length > 0, 'the imported run to go on')
})
