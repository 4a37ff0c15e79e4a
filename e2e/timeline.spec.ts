// Who did what when, and the graph as it was.
import { button, card, expect, expectAccessible, openApp, panel, region, startRun, test } from './support/browser.ts'
import { bash, submit, writeAndSubmit } from './support/script.ts'
import { World } from './support/world.ts'

const plan = {
  goal: 'Payments with login',
  members: [{ name: 'ana' }, { name: 'bo' }],
  tasks: [
    { id: 'api', title: 'Freeze the API', member: 'ana' },
    { id: 'charge', title: 'Charge endpoint', member: 'ana', dependsOn: ['api'], verify: ['! grep race charge.txt'] },
    { id: 'login', title: 'Login form', member: 'bo', dependsOn: ['api'] },
    { id: 'docs', title: 'Write the guide', member: 'bo', dependsOn: ['charge', 'login'] },
  ],
}

test('the timeline grows with a run, and replays any moment of it', async ({ page }) => {
  await using world = await World.connected({
    latencyMs: 300,
    script(cue) {
      if (cue.task === 'charge') return [bash(`echo ${cue.step === 0 ? 'race' : 'once'} > charge.txt`), submit()]
      if (cue.task === 'login' && cue.asked === 0) return [submit({ outcome: 'blocked', summary: 'Which provider?' })]
      return writeAndSubmit(cue)
    },
  })
  await openApp(page, world)
  await startRun(page, world, plan)
  await page.getByRole('tab', { name: 'Timeline' }).click()
  const [chart, log, past] = ['Attempts by member', 'Log', 'Showing the past'].map((name) => region(page, name))
  const bar = (member: string, title: RegExp) => button(chart.getByRole('listitem', { name: member }), title)
  const entries = log.getByRole('listitem')

  await test.step('bars tell work, checks and gates apart', async () => {
    await expect(bar('bo', /^Login form/)).toHaveAccessibleName(/working .* waiting for you .* Which provider\?/)
    await expect(bar('ana', /^Charge endpoint/)).toHaveAccessibleName(/checking .* exited with 1 .* passed/)
    await button(page, 'Try again').click()
    await expect(entries.last()).toContainText('The work is ready.')
    await expect(bar('bo', /^Login form/).locator('[data-phase=gate]')).toHaveCount(1)
    await expectAccessible(page)
    await bar('ana', /^Charge endpoint/).click()
    await expect(panel(page)).toHaveAccessibleName('Charge endpoint')
    await page.keyboard.press('Escape')
  })

  await test.step('the log is filtered by kind, member, task and words', async () => {
    await log.getByLabel('Kind').selectOption('Gates')
    await log.getByLabel('Member').selectOption('bo')
    await expect(entries).toHaveText([
      /Login form.*The member is blocked: Which provider\?/,
      /You answered “Try again”/,
    ])
    for (const name of ['Kind', 'Member']) await log.getByLabel(name).selectOption('')
    await log.getByLabel('Task').selectOption('Charge endpoint')
    await log.getByLabel('Search the log').fill('REFUSED')
    await expect(entries).toHaveText([/The hand-in was refused for a failed check/])
  })

  const stateOf = (title: string) => card(page, title).getByRole('img').first()
  const scrubber = page.getByRole('slider', { name: 'Replay the run' })

  await test.step("an entry's time shows the graph of that moment", async () => {
    await entries.getByRole('button').first().click()
    await expect(stateOf('Freeze the API')).toHaveAccessibleName('completed')
    await expect(stateOf('Charge endpoint')).toHaveAccessibleName('running')
    await expect(stateOf('Write the guide')).toHaveAccessibleName('pending')
    await log.getByLabel('Search the log').clear()
    await log.getByLabel('Task').selectOption('')
    await expectAccessible(page)
    await button(past, 'Back to now').click()
    await expect(past).toBeHidden()
  })

  await test.step('the scrubber follows the mouse and the keys', async () => {
    const box = await scrubber.boundingBox()
    await page.mouse.move(box.x + box.width - 8, box.y + box.height / 2)
    await page.mouse.down()
    await page.mouse.move(box.x, box.y + box.height / 2, { steps: 8 })
    await page.mouse.up()
    await expect(past).toContainText('0 of 4 · staged')
    await page.keyboard.press('ArrowRight')
    await expect(past).toContainText('0 of 4 · running')
    await page.keyboard.press('End')
    await expect(scrubber).toHaveAttribute('aria-valuetext', 'now')
    await page.keyboard.press('ArrowLeft')
    await expect(stateOf('Charge endpoint')).toHaveAccessibleName('completed')
    await page.keyboard.press('Escape')
    await expect(past).toBeHidden()
  })
})
