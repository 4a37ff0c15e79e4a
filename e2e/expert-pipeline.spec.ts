import fs from 'node:fs'
import { button, expect, region } from './support/browser.ts'
import { call, read, type Script, submit, write } from './support/script.ts'
import { test } from './support/shared-app.ts'

const PHASES = ['Clarify', 'Research', 'Design', 'Spec review', 'Approval', 'Implement', 'Review', 'Test', 'Deliver']
const LOOSE_SPEC = '# Payments\n\n## Constraints\n\n- C1: Amounts are whole cents\n'
const SPEC = `${LOOSE_SPEC}
## Boundaries

| Attempt | Expected rejection |
|---|---|
| Pay without logging in | 401 |
`
const PAY = {
  id: 'pay',
  title: 'Take payments',
  kind: 'implementation',
  role: 'backend',
  objective: 'Charge a user who is logged in',
  acceptance: ['A stranger gets 401'],
  inScope: ['pay.js'],
  verify: ['node --check pay.js'],
  covers: ['C1'],
}
const FINDING = { severity: 'high', problem: 'Anyone can pay', requiredFix: 'Refuse with 401', file: 'pay.js' }

const document = (name: string, text = `# ${name}\n`) => call('artifact_write', { name, text })
const pass = (name: string) => [document(name), submit({ verdict: 'pass' })]

const REPLIES = {
  research: [document('RESEARCH.md'), submit()],
  interface: [document('UI.md'), submit()],
  data: [document('DATA.md'), submit()],
  design: [document('PLAN.md'), call('plan_propose', { tasks: [PAY] })],
  'spec-review': pass('REVIEW-SPEC.md'),
  security: pass('SECURITY.md'),
  pay: [write('pay.js', 'exports.pay = () => 200\n'), submit()],
  review: [document('REVIEW.md'), submit({ verdict: 'needs_revision', findings: [FINDING] })],
  'pay-repair-1': [write('pay.js', 'exports.pay = (user) => (user ? 200 : 401)\n'), submit()],
  'review-2': pass('REVIEW.md'),
  test: pass('TEST.md'),
  release: [document('RELEASE.md'), submit()],
  manual: [document('DOCS.md'), submit()],
  summary: [document('SUMMARY.md', '# Payments are in\n'), document('RETRO.md'), submit()],
}

test('one sentence goes through all nine phases, and the run is a template for the next', async ({ page, app }) => {
  const { world, engine } = app
  const refusalSeen = Promise.withResolvers<void>()
  const script: Script = async ({ task, step }) => {
    if (task === 'pay-repair-1' && step === 0) return [read('pay.js')]
    if (task !== 'clarify') return REPLIES[task]
    if (step > 0) await refusalSeen.promise
    return [document('SPEC.md', step === 0 ? LOOSE_SPEC : SPEC), submit({ verdict: 'pass' })]
  }
  world.model.script = script
  const phases = page.getByRole('list', { name: 'Phases' }).getByRole('listitem')
  const current = phases.and(page.locator('[aria-current=step]'))
  const runs = async () => (await engine.call('snapshot', {})).runs

  await test.step('a risky goal is given the strict tier, and is staged with no model call', async () => {
    await app.open(page, '/')
    await page.getByLabel('What do you want done?').fill('Build a payments module with login')
    await page.keyboard.press('Enter')
    await page.getByLabel('Repository folder').fill(world.workspace)
    await page.getByRole('combobox', { name: 'Template' }).selectOption('expert')
    await expect(page.getByRole('radio', { name: 'Strict' })).toBeChecked()
    await expect(page.getByText('something risky: payments and login')).toBeVisible()
    await page.keyboard.press('ControlOrMeta+Enter')
    await expect(phases).toHaveText(PHASES.map((name) => new RegExp(`${name}$`)))
    expect(world.model.calls).toEqual([])
    await button(page, 'Approve').click()
  })

  await test.step('a specification with no boundaries is refused', async () => {
    await expect(region(page, 'Rules not met')).toContainText(/SPEC\.md.*Boundaries/)
    await expect(current).toContainText('Clarify')
    refusalSeen.resolve()
    await expect(region(page, 'Rules not met')).toBeHidden()
  })

  await test.step('the designed task waits for approval', async () => {
    await expect(current).toContainText('Approval')
    await expect(page.getByRole('main')).toContainText('node --check pay.js')
    expect(world.callsAbout('pay')).toEqual([])
    await button(page, 'Approve').click()
  })

  await test.step('a finding is repaired, and only the code is on the branch', async () => {
    await expect(region(page, 'Ready to deliver')).toBeVisible()
    await expect(phases.getByRole('img', { name: 'done' })).toHaveCount(9)
    const { branch } = await app.read((await runs())[0].id)
    expect(app.lastSeenBy('pay-repair-1')).toContain('Anyone can pay')
    expect(world.git('diff', '--name-only', 'main', branch)).toBe('pay.js')
    expect(world.git('show', `${branch}:pay.js`)).toContain('401')
    await page.getByRole('tab', { name: /^Artifacts/ }).click()
    await page.getByRole('navigation', { name: 'Documents of this run' }).getByText('SUMMARY.md').click()
    await expect(page.getByRole('heading', { name: 'Payments are in' })).toBeVisible()
  })

  await test.step('each role had its own tools and effort', () => {
    const equipment = ['clarify', 'research', 'pay', 'review', 'test'].map((task) => {
      const [{ tools, effort }] = world.callsAbout(task)
      return [effort, ...['bash', 'write'].filter((tool) => tools.includes(tool))].join(' ')
    })
    expect(equipment).toEqual(['high', 'low bash', 'high bash write', 'high', 'high bash'])
  })

  await test.step('saved, it stages what it began with', async () => {
    const [first] = await runs()
    await page.keyboard.press('ControlOrMeta+k')
    await page.keyboard.type('save as template')
    await page.keyboard.press('Enter')
    await page.getByLabel('Template name').fill('支付')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('combobox', { name: 'Template' })).toHaveValue('支付')

    expect((await world.cli('templates')).stdout).toMatch(/支付.*yours/)
    expect((await world.cli('templates', 'save', '支付')).code).toBe(2)
    expect((await world.cli('templates', 'save', '支付', '--replace')).code).toBe(0)
    expect((await world.cli('templates', 'show', '支付')).stdout).toContain('Expected rejection')

    const shapeOf = async (template: string) => {
      const { id } = await engine.call('stageGoal', { workspace: world.workspace, goal: first.goal, template })
      const { tasks, charter } = await app.read(id)
      const graph = tasks.map((task) => [task.id, task.dependsOn.toSorted(), task.reviews, task.artifacts])
      return { graph, phases: charter?.phases, rules: charter?.artifactRules }
    }
    expect(await shapeOf('支付')).toEqual(await shapeOf('expert'))
  })
})

test('the captain fills the blanks of a template, with the attached files before it', async ({ page, app }) => {
  const blanks = { id: 'implement', inScope: ['greet.js'], verify: ['node greet.js'] }
  app.world.model.script = () => [call('plan_propose', { tasks: [blanks] })]
  await app.open(page, '/new')
  await page.getByLabel('Repository folder').fill(app.world.workspace)
  await page.getByLabel('What do you want done?').fill('Greet politely')
  await page.locator('input[type=file]').setInputFiles(app.world.put('../需求.md', 'Say please'))
  await page.getByRole('combobox', { name: 'Template' }).selectOption('implement-verify')
  await expect(page.getByText('The captain first fills in')).toBeVisible()
  await button(page, 'Plan it').click()

  await expect(region(page, 'Plan to approve')).toContainText('node greet.js')
  const copy = /- (\/.*需求\.md)/.exec(app.lastSeenBy('plan')!)![1]
  expect(fs.readFileSync(copy, 'utf8')).toBe('Say please')
})
