import fs from 'node:fs'
import type { Locator, Page } from '@playwright/test'
import { button, card, expect, expectAccessible, panel, region } from './support/browser.ts'
import { call, submit, writeAndSubmit } from './support/script.ts'
import { pressWhileComposing, TEAM, test } from './support/shared-app.ts'

const propose = (changes: object) => call('plan_propose', changes)
const changesIn = (gate: Locator) => gate.getByRole('list', { name: 'Changes to the plan' }).getByRole('listitem')

async function sendBack(gate: Locator, words: string): Promise<void> {
  await button(gate, 'Send back…').click()
  await gate.getByRole('textbox').fill(words)
  await gate.getByRole('textbox').press('Enter')
}

async function ask(page: Page, words: string): Promise<void> {
  await page.getByLabel('What should change?').fill(words)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toBeHidden()
}

test('a sentence becomes a plan, which is sent back, carried out and then changed again', async ({ page, app }) => {
  const tasks = [
    { id: 'api', title: 'Login endpoint', member: 'ana' },
    { id: 'form', title: 'Login form', dependsOn: ['api'] },
    { id: 'sms', title: 'Codes by SMS', dependsOn: ['api'] },
  ]
  const revising = Promise.withResolvers<void>()
  const replies = {
    plan: [
      [call('task_ask', { question: 'Sessions or tokens?', options: ['Sessions', 'Tokens'] })],
      [propose({ goal: 'x', members: TEAM, tasks, summary: 'The endpoint comes **first**.' })],
    ],
    'plan-2': [
      revising.promise.then(() => [
        propose({
          remove: ['sms'],
          members: [{ name: 'cy', role: 'docs' }],
          tasks: [
            { id: 'form', verify: ['test -f form.txt'] },
            { id: 'mail', title: 'Codes by mail', dependsOn: ['api'] },
          ],
        }),
      ]),
    ],
    'plan-3': [
      [propose({ tasks: [{ id: 'out', title: 'Logout', dependsOn: ['form'], verify: ['test -f out.txt'] }] })],
    ],
  }
  app.world.model.script = (cue) => replies[cue.task]?.shift() ?? writeAndSubmit(cue)
  const { id: run } = await app.engine.call('stageGoal', { workspace: app.world.workspace, goal: 'Add login' })
  await app.open(page, `/runs/${run}`)

  await expect(region(page, 'Question')).toContainText('Sessions or tokens?')
  await expect(region(page, "The captain's work")).toContainText('Sessions or tokens?')
  await expect(region(page, 'Task graph')).toBeHidden()
  await expect(button(page, 'Edit plan')).toBeHidden()
  await button(region(page, 'Question'), 'Sessions').click()

  const plan = region(page, 'Plan to approve')
  await expect(plan).toContainText('The endpoint comes first.')
  await button(page, 'Edit plan').click()
  await page.locator('[data-task=api]').click()
  await page.getByLabel('Phase', { exact: true }).fill('implement')
  await page.goBack()
  await sendBack(plan, 'Mail, not SMS')
  await expect(region(page, 'The captain has your request.')).toBeVisible()
  revising.resolve()

  await expect(changesIn(plan)).toHaveText([
    /Changed Login form · Checked by/,
    /Added Codes by mail/,
    /Removed Codes by SMS/,
    /Added cy · member/,
    /Added test -f form.txt · command/,
  ])
  expect(app.lastSeenBy('plan-2')).toContain('Mail, not SMS')
  await expect(card(page, 'Codes by mail')).toContainText('Added')
  await expect(card(page, 'Codes by SMS')).toContainText('Removed')
  await card(page, 'Login form').click()
  await expect(panel(page).getByRole('insertion')).toHaveText('+ test -f form.txt')

  // The draft from before the revision is still there, merged with it.
  await button(page, 'Edit plan').click()
  await expect(page.locator('[data-task=mail]')).toBeVisible()
  await page.locator('[data-task=api]').click()
  await expect(page.getByLabel('Phase', { exact: true })).toHaveValue('implement')
  for (const { id } of (await app.engine.call('snapshot', {})).drafts) await app.engine.call('deleteDraft', { id })
  await app.open(page, `/runs/${run}`)
  await button(plan, 'Approve').click()
  await expect(region(page, 'Ready to deliver')).toBeVisible()
  await expect(card(page, 'Codes by SMS')).toBeHidden()

  await button(page, /^Also change/).click()
  await page.keyboard.type('Also log out')
  await pressWhileComposing(page, 'Enter')
  await page.keyboard.press('Escape')
  await page.keyboard.press('ControlOrMeta+K')
  await page.keyboard.type('also change')
  await page.keyboard.press('Enter')
  await expect(page.getByLabel('What should change?')).toHaveValue('Also log out你')
  await ask(page, 'Also log out')

  const proposal = region(page, 'A change to the plan')
  await expect(proposal).toContainText(/Also log out[^]*Lets these runtest -f out.txt/)
  await expect(card(page, 'Logout')).toContainText('Joins the plan if you approve')
  expect((await app.read(run)).tasks.map(({ id }) => id)).not.toContain('out')
  await button(proposal, 'Approve').click()
  await expect(region(page, 'Ready to deliver')).toContainText('4 files')
  await expect(page.getByText('4 of 4')).toBeVisible()

  await page.getByRole('tab', { name: 'Timeline' }).click()
  await expect(page.getByRole('tabpanel').getByText('captain', { exact: true }).first()).toBeVisible()
  await page.getByRole('slider').press('Home')
  await expect(page.locator('[data-replayed]')).toContainText('no plan yet')
  await expect(card(page, 'Write the plan')).toBeVisible()
})

test('a design shows its phases, its refusal, its document and what it adds behind the approval', async ({
  page,
  app,
}) => {
  const build = (id: string, title: string) => ({ id, title, member: 'ana', verify: [`test -f ${id}.txt`] })
  const mending = Promise.withResolvers<void>()
  const PLAN = '# Design\n\n## Storage\n\nOne <b>table</b>.\n\n| Key | Use |\n|---|---|\n| `id` | The order |\n'
  const replies = {
    design: [
      [propose({ tasks: [build('x', 'Ledger')] })],
      mending.promise.then(() => [
        call('task_decide', { question: 'Which database?', choice: 'SQLite' }),
        call('artifact_write', { name: 'PLAN.md', text: PLAN }),
        propose({ tasks: [build('x', 'Ledger'), build('y', 'Refunds')], summary: 'Two parts.' }),
      ]),
    ],
    x: [[submit({ outcome: 'blocked', summary: 'There is no schema.' })]],
    'plan-2': [[propose({ remove: ['x'] })]],
  }
  app.world.model.script = (cue) => replies[cue.task]?.shift() ?? writeAndSubmit(cue)
  const contract = { objective: 'Design it', acceptance: ['It fits'] }
  const run = await app.start('Payments', [
    {
      id: 'design',
      title: 'Design payments',
      kind: 'plan',
      member: 'bo',
      phase: 'design',
      artifacts: ['PLAN.md'],
      ...contract,
    },
    { id: 'go', title: 'Approve the design', kind: 'approval', phase: 'approval', dependsOn: ['design'] },
    { id: 'sum', title: 'Sum up', phase: 'implement', dependsOn: ['go'], artifacts: ['SUMMARY.md'] },
  ])
  await app.open(page, `/runs/${run}`)

  const phases = page.getByRole('list', { name: 'Phases' }).getByRole('listitem')
  await expect(phases).toHaveText(['Design', 'Approval', 'Implement'])
  await expect(region(page, 'Rules not met')).toContainText('PLAN.md has not been written')
  mending.resolve()

  const approval = region(page, 'Plan to approve')
  await expect(changesIn(approval).filter({ hasText: 'Added' })).toContainText(['Ledger', 'Refunds'])
  await expect(approval).toContainText(/Two parts[^]*Will runtest -f x.txt/)
  await expect(button(approval, 'Try set-up and checks')).toBeHidden()
  await expect(region(page, 'Rules not met')).toBeHidden()
  await expect(phases.nth(1)).toHaveAttribute('aria-current', 'step')
  await expect(card(page, 'Approve the design')).toContainText('you · gate')
  await phases.nth(2).getByRole('button').click()
  await expect(panel(page).getByRole('button', { name: /Ledger|Refunds|Sum up/ })).toHaveCount(3)

  await app.expectAccessible(page)

  await approval.getByRole('link', { name: 'PLAN.md' }).click()
  const document = page.getByRole('article', { name: 'PLAN.md' })
  await expect(document.getByRole('heading', { name: 'Storage' })).toBeVisible()
  await expect(document).toContainText('One <b>table</b>.')
  await expect(page.getByRole('link', { name: /SUMMARY.md/ })).toContainText('to come')
  const [saved] = await Promise.all([page.waitForEvent('download'), button(document, 'Download PLAN.md').click()])
  expect(fs.readFileSync(await saved.path(), 'utf8').trim()).toBe(PLAN.trim())
  await expectAccessible(page)
  await page.getByRole('link', { name: /Decided for you/ }).click()
  await expect(page.getByRole('article')).toContainText('SQLite')

  await button(approval, 'Approve').click()
  await page.getByRole('tab', { name: 'Graph' }).click()
  await button(region(page, 'Blocked'), 'Ask for a new plan…').click()
  await ask(page, 'Do without the ledger')
  await expect(region(page, 'A change to the plan')).toContainText('Stops and skips Ledger')
  await expect(card(page, 'Ledger')).toContainText('Removed')
  expect(app.lastSeenBy('plan-2')).toContain('There is no schema.')

  // The task lands after all, which leaves nothing to skip.
  await button(region(page, 'Blocked'), 'Try again').click()
  await expect(region(page, 'A change to the plan')).toContainText('The run has moved on')
  await expect(button(page, 'Approve')).toBeHidden()
  await expect(card(page, 'Ledger')).not.toContainText('Removed')
  await button(page, 'Keep the plan as it is').click()
  await expect(region(page, 'A change to the plan')).toBeHidden()
})
