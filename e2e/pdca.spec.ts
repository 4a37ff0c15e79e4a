// Cycles as a person meets them, from a run to a lesson that the next run is told.
import type { Page } from '@playwright/test'
import { button, expect, region } from './support/browser.ts'
import { bash, call, submit, write, writeAndSubmit } from './support/script.ts'
import { pressWhileComposing, TEAM, test } from './support/shared-app.ts'

const GOAL = 'Payments with login'
const GUIDANCE = 'Keep the <b>public</b> API as it is'
const finding = {
  severity: 'high',
  problem: 'A retry charges twice',
  requiredFix: 'Give each charge an idempotency key',
  file: 'charge.txt',
}
const terms = { objective: 'o', acceptance: 'a' }
const TASKS = [
  {
    id: 'charge',
    title: 'Charge endpoint',
    kind: 'implementation',
    member: 'ana',
    inScope: 'charge.txt',
    verify: 'grep -q ok charge.txt',
    ...terms,
  },
  { id: 'review', title: 'Review charges', kind: 'review', reviews: 'charge', ...terms },
]

const goTo = (page: Page, name: RegExp) => page.getByRole('navigation').getByRole('link', { name }).click()

test('a finding becomes a lesson, which no member is told until a person adopts it', async ({ page, app }) => {
  const { model } = app.world
  const guided = Promise.withResolvers<void>()
  model.script = async ({ task, step }) => {
    if (task === 'review') return [submit({ verdict: 'needs_revision', findings: [finding] })]
    if (task === 'review-2') return [submit({ verdict: 'pass' })]
    if (task !== 'charge') return [bash('echo ok, once > charge.txt'), submit()]
    if (step === 0) return guided.promise.then(() => [write('charge.txt', 'wrong\n')])
    return step === 1 ? [submit()] : [bash('echo ok > charge.txt'), submit()]
  }
  const run = await app.start(GOAL, TASKS, [...TEAM, { name: 'rex', role: 'reviewer' }])
  const [plan, doing, check, act] = ['Plan', 'Do', 'Check', 'Act'].map((name) => region(page, name))
  const card = page.getByRole('main').getByRole('link', { name: GOAL })

  await test.step('Plan', async () => {
    await app.open(page, `/runs/${run}`)
    await button(page, 'PDCA cycle').click()
    await plan.getByLabel('Objective').fill('Nobody pays twice')
    await button(plan, 'Add a milestone').click()
    await page.keyboard.type('Charges work')
    await plan.getByRole('combobox').selectOption('charge')
    await plan.getByLabel('minutes of work').fill('30')
    await plan.getByLabel('thousand tokens').fill('1')
    await button(page, 'Move to Do').dblclick()
  })

  await test.step('Do', async () => {
    await expect(doing).toHaveAttribute('aria-current', 'step')
    await expect(doing).toContainText(/0 of 2 done.*Charge endpoint.*ana.*Milestones: 0 of 1/)
    await expect.poll(() => app.lastSeenBy('charge')).toBeDefined()
    await doing.getByRole('textbox').focus()
    await pressWhileComposing(page, 'Enter')
    await doing.getByRole('textbox').fill(GUIDANCE)
    await page.keyboard.press('Enter')
    await expect(doing.getByRole('listitem').filter({ hasText: GUIDANCE })).toBeVisible()
    guided.resolve()
    await expect(doing).toContainText(/4 of 4 done.*Ready.*Milestones: 1 of 1/i)
    expect((await app.read(run)).posts.map(({ text }) => text)).toEqual([GUIDANCE])
    expect(app.lastSeenBy('charge')).toContain(GUIDANCE)
    for (const task of ['review', 'charge-repair-1'])
      expect(app.lastSeenBy(task)).toMatch(new RegExp(`Nobody pays twice[^]*${GUIDANCE}`))
  })

  await test.step('the board refuses a skipped step, and counts a failed check', async () => {
    await page.getByRole('heading', { name: GOAL }).press('Escape')
    await expect(card).toBeFocused()
    await card.hover()
    await page.mouse.down()
    await act.hover()
    await act.hover({ position: { x: 20, y: 200 } })
    await expect(check).toContainText('Move to Check')
    await expect(plan).toContainText('Only a failed check goes back')
    await page.mouse.up()
    await expect(act.getByRole('alert')).toHaveText('No step is skipped: Check comes first.')
    await card.dragTo(check)
    await expect(check.getByRole('link')).toBeFocused()
    await page.keyboard.press('Shift+ArrowLeft')
    await expect(doing).toContainText('1 failed check')
    await page.keyboard.press('Shift+ArrowRight')
    await expect(check).toContainText(/Findings repaired1\/1/)
    await app.expectAccessible(page)
    await page.keyboard.press('Enter')
  })

  await test.step('Check and Act', async () => {
    await expect(check).toContainText(/Hand-ins refused1.*Review rounds2.*of 30 min.*of 1k.*% over/)
    await expect(check).toContainText(
      /grep -q ok charge.txt.*1 failed.*repaired.*A retry charges twice.*It failed “grep/,
    )
    await expect(check.getByRole('textbox')).toHaveCount(0)
    await button(page, 'Fail the check').click()
    await page.keyboard.type('Cover refunds too')
    await page.keyboard.press('Enter')
    await expect(doing).toContainText('Cover refunds too')
    await expect(page.getByText('2 failed checks')).toBeVisible()
    await button(page, 'Move to Check').click()
    await button(page, 'Pass the check').click()
    await button(act.getByRole('listitem').filter({ hasText: finding.problem }), 'Make it a lesson').click()
    await expect(act.getByRole('link', { name: 'Decide in the Inbox' })).toBeVisible()
    await expect(button(page, 'Close the cycle')).toBeDisabled()
    await act.getByLabel('Retrospective').fill('Retries were an afterthought.')
    await app.expectAccessible(page)
    await button(page, 'Close the cycle').click()
    await expect(page.getByText(/^Closed /)).toBeVisible()
  })

  await test.step('the next runs', async () => {
    model.script = writeAndSubmit
    const toldTo = async (id: string) => {
      await app.start('Refunds', [{ id, title: 'Refund endpoint' }])
      await expect.poll(() => app.lastSeenBy(id)).toBeDefined()
      return app.lastSeenBy(id)
    }
    await app.engine.call('discardRun', { run })
    expect(await toldTo('before')).not.toMatch(/idempotency|charges twice|Nobody pays/)
    await act.getByRole('link', { name: 'Decide in the Inbox' }).click()
    const suggestion = page.getByRole('region', { name: /^Suggestion: Give each charge/ })
    await button(suggestion, 'Adopt').click()
    await expect(suggestion).toBeHidden()
    expect(await toldTo('after')).toMatch(/idempotency key[^]*A retry charges twice/)
    await goTo(page, /Cycles/)
    await expect(region(page, 'Done')).toContainText(/Retries were an afterthought.*1 adopted/)
  })
})

test('a member who is due reflects once, and what it proposes waits for a person', async ({ page, app }) => {
  const { engine, world } = app
  const standard = 'Run git status before handing in'
  world.model.script = ({ task, step }) => {
    if (task !== 'reflect')
      return step === 0 ? [bash('mkdir stray && echo KEY=1 > stray/.env'), submit()] : [bash('rm -r stray'), submit()]
    return [
      call('library_suggest', {
        type: 'rule',
        title: 'Stray files',
        text: standard,
        reason: 'It cost a hand-in',
        scope: 'me',
      }),
      submit({ summary: 'I left a **stray** file.' }),
    ]
  }
  await engine.call('saveSettings', { changes: { reflectAfterTurns: 1 } })
  const member = (await engine.call('createRecord', { kind: 'member', fields: { name: 'mei' } })).id
  const fields = { title: 'Tidy the exports', workspace: world.workspace }
  const { id: card, revision } = await engine.call('createRecord', { kind: 'card', fields })
  await app.open(page, '/cycles')
  await button(page, 'Start a cycle').click()
  await page.keyboard.type('tidy')
  await expect(page.getByRole('option', { selected: true })).toContainText('Tidy the exports')
  await page.keyboard.press('Enter')
  await expect(region(page, 'Do')).toContainText('No member has this card yet')
  await engine.call('assignCard', { card, revision, member, commands: [] })
  await expect(region(page, 'Check')).toContainText('stray/.env')

  await goTo(page, /Cycles/)
  const agents = region(page, 'Agent cycles')
  await expect(agents).toHaveText(/^Agent cycles1 due$/)
  await agents.getByRole('button').click()
  await button(agents, 'Ask it to reflect').click()
  await expect(agents).toContainText(/Turns: 0 of 1.*Closed.*I left a stray file.*Decide in the Inbox.*Run git status/)
  await expect(agents).not.toContainText('due')
  expect(world.callsAbout('reflect')).toHaveLength(1)
  expect(app.lastSeenBy('reflect')).toMatch(/"Tidy the exports"[^]*refused: stray\/.env/)
  const rules = (await engine.call('listRecords', { kind: 'entry' })).filter(({ type }) => type === 'rule')
  expect(rules).toEqual([])
  await app.expectAccessible(page)
})
