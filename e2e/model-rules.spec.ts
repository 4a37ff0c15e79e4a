import type { Page } from '@playwright/test'
import { button, expect } from './support/browser.ts'
import { DshWindow } from './support/dsh-api.ts'
import { call, writeAndSubmit } from './support/script.ts'
import { type App, pressWhileComposing, test } from './support/shared-app.ts'

const [FLASH, PRO] = ['deepseek-v4-flash', 'deepseek-v4-pro']

const save = (app: App, changes: Record<string, unknown>) => app.engine.call('saveSettings', { changes })
const savedRules = async (app: App) => (await app.engine.call('snapshot', {})).settings.modelRules
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true })

/** The models and efforts that the provider was asked for. */
function routesSeen(app: App, task: string): string[] {
  return [...new Set(app.world.callsAbout(task).map(({ model, effort }) => `${model} ${effort}`))]
}

async function pickModel(page: Page, label: string, model: string): Promise<void> {
  const value = await field(page, label).locator(`option[value$="${model}"]`).getAttribute('value')
  await field(page, label).selectOption(value)
}

test('rules are written, tried and put in order in Settings', async ({ app, page }) => {
  await app.open(page, '/settings/models')
  const adder = field(page, 'Name or role for a new rule')
  await adder.focus()
  await pressWhileComposing(page, 'Enter')
  for (const match of ['*', 'Back*']) {
    await adder.fill(match)
    await adder.press('Enter')
  }
  const rows = page.getByRole('list', { name: 'Model rules' }).getByRole('listitem')
  await expect(rows).toContainText(['Sets nothing', 'Never reached: rule 1'])
  await pickModel(page, 'Model of rule 2', PRO)
  await field(page, 'Effort of rule 2').selectOption('max')
  await field(page, 'Note on rule 2').fill('<b>hard</b> work')
  await field(page, 'Try a name or role').fill('BACKEND')
  const trial = field(page, 'What it would run on')
  await expect(trial).toContainText('Model rule 1 (“*”) sets nothing')

  await button(page, 'Move rule 2').press('ArrowUp')
  await expect(button(page, 'Move rule 1')).toBeFocused()
  await expect(trial).toContainText(`${PRO} · max`)
  await button(page, 'Move rule 1').dragTo(rows.last())
  await expect(field(page, 'Name or role of rule 2')).toHaveValue('Back*')
  await page.getByRole('checkbox', { name: 'Use rule 1' }).uncheck()
  await expect(trial).toContainText('model rule 2 (“Back*”)')
  await expect
    .poll(() => savedRules(app))
    .toMatchObject([
      { match: '*', enabled: false },
      { match: 'Back*', model: PRO, effort: 'max', note: '<b>hard</b> work' },
    ])
  await page.getByRole('radiogroup', { name: 'Use model rules' }).getByRole('radio', { name: 'Off' }).click()
  await expect(trial).toContainText('Model rules are off.')

  await button(page, 'Add a route').click()
  await page.getByRole('checkbox', { name: 'route 1: Free' }).check()
  await field(page, 'Hardest tier of route 1').selectOption('T0')
  await expect(page.getByRole('definition')).toHaveText([FLASH, 'default model', 'default model', 'default model'])
  await expect
    .poll(async () => (await app.engine.call('snapshot', {})).settings.complexityRoutes)
    .toMatchObject([{ paid: false, upTo: 'T0' }])
  await app.expectAccessible(page)
})

test("the plugin's config.json is imported once, and a malformed one changes nothing", async ({ app, page }) => {
  const rules = [{ match: 'scout*', model: PRO, reasoningEffort: 'max' }]
  const file = app.world.put('../plugin/config.json', `\uFEFF${JSON.stringify({ rules })}\r\n`)
  const broken = app.world.put('../plugin/broken.json', '{"rules": [\n  {"match": "a", "model": 4}\n]}')
  await app.open(page, '/settings/models')
  await page.locator('input[type=file]').setInputFiles(file)
  await expect(field(page, 'Name or role of rule 1')).toHaveValue('scout*')
  await page.locator('input[type=file]').setInputFiles(broken)
  await expect(page.getByRole('alert')).toContainText('rules[0].model')

  const [again, refused, tried] = await Promise.all([
    app.world.cli('models', 'import', '../plugin', '--json'),
    app.world.cli('models', 'import', broken, '--replace'),
    app.world.cli('models', 'try', 'Scout 2', '--json'),
  ])
  expect(JSON.parse(again.stdout)).toMatchObject({ added: 0, known: 1 })
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('broken.json:2:27: rules[0].model') })
  expect(JSON.parse(tried.stdout)).toMatchObject({ rule: 1, route: { model: PRO, effort: 'max' } })
  expect((await app.world.cli('models')).stdout).toContain(`1. scout* · ${PRO} · max\n`)
  expect(await savedRules(app)).toHaveLength(1)
})

test("each member's model and effort reach the provider, and the app says why", async ({ app, page }) => {
  await save(app, {
    modelRules: [{ match: 'BACK*', model: PRO, effort: 'max' }],
    complexityRoutes: [
      { model: FLASH, effort: 'max', paid: false },
      { model: PRO, effort: 'high', paid: false },
    ],
  })
  app.world.model.script = (cue) =>
    cue.task === 'review' ? [call('task_submit', { summary: 'Sound.', verdict: 'pass' })] : writeAndSubmit(cue)
  const members = [
    { name: 'ruled', role: 'backend' },
    { name: 'half', role: 'backend', effort: 'high' },
    { name: 'own', role: 'backend', model: FLASH, effort: 'high' },
    { name: 'tiered', role: 'frontend' },
  ]
  const review = { kind: 'review', member: 'rex', reviews: ['tiered'], objective: 'Judge', acceptance: ['Sound'] }
  const tasks = [
    ...members.map(({ name }) => ({ id: name, title: name, member: name })),
    { id: 'review', title: 'Review', ...review },
  ]
  const run = await app.start('Route', tasks, [...members, { name: 'rex', role: 'reviewer' }])
  await app.open(page, `/runs/${run}`)
  await expect.poll(async () => (await app.read(run)).tasks.every(({ state }) => state === 'completed')).toBe(true)
  expect(Object.fromEntries(tasks.map(({ id }) => [id, routesSeen(app, id)]))).toEqual({
    ruled: [`${PRO} max`],
    half: [`${PRO} high`],
    own: [`${FLASH} high`],
    tiered: [`${FLASH} max`],
    review: [`${PRO} high`],
  })

  // What was used stays on record when the rules change.
  await save(app, { modelRules: [] })
  await page.getByTitle('All members').click()
  const table = page.getByRole('dialog', { name: 'All members' })
  await expect(table.getByRole('row', { name: /^ruled/ })).toContainText(
    `${PRO} · maxModel and effort from model rule 1`,
  )
  await expect(table.getByRole('row', { name: /^rex/ })).toContainText("another model than the author's")
  await button(table, 'rex reviewer').click()
  await expect(page).toHaveURL(/members\/rex$/)
})

test('a route that would fail holds the plan gate until it is mended, with no model call', async ({ app, page }) => {
  await save(app, { modelRules: [{ match: 'ana', model: 'deepseek-v4-prro' }] })
  const run = await app.stage('Fly', [{ id: 'a', title: 'A', member: 'ana' }])
  await app.open(page, `/runs/${run}`)
  await button(page, 'Approve').click()
  await expect(page.getByText('ana cannot start.')).toBeVisible()
  const problems = page.getByRole('alert').first()
  await expect(problems).toContainText(/ana.*DSH lists no model “deepseek-v4-prro”.*model rule 1/)
  await page.getByRole('link', { name: 'Settings', exact: true }).click()
  await pickModel(page, 'Model of rule 1', PRO)
  expect(app.world.model.calls).toEqual([])
  await page.goBack()
  await button(page, 'Approve').click()
  await expect.poll(() => app.world.callsAbout('a')[0]?.model).toBe(PRO)
})

test('a subagent that a plain DSH session starts follows the rules, and its parent does not', async ({ app }) => {
  await save(app, { modelRules: [{ match: 'scout*', model: PRO, effort: 'max' }] })
  const delegate = (description: string, task: string) =>
    call('subagent', { description, prompt: `Task ${task}: Look around`, run_in_background: false })
  app.world.model.script = ({ task, step }) =>
    task === 'parent' && step === 0 ? [delegate('Scout the code', 'scout'), delegate('Other work', 'other')] : 'Done.'

  const window = new DshWindow((await app.engine.call('snapshot', {})).dsh.url!)
  await window.prompt(await window.open(app.world.workspace), 'Task parent: Delegate')

  await expect.poll(() => app.world.callsAbout('parent').length).toBeGreaterThan(1)
  expect(routesSeen(app, 'scout')).toEqual([`${PRO} max`])
  expect(routesSeen(app, 'parent')).toEqual([`${FLASH} high`])
  expect(routesSeen(app, 'other')).toEqual([`${FLASH} high`])
})
