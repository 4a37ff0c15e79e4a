import { button, card, expect, expectAccessible, openApp, panel, region, startRun, test } from './support/browser.ts'
import { bash, call, read, submit, write } from './support/script.ts'
import { World } from './support/world.ts'

const members = [{ name: 'ana', role: 'backend' }]

test('text from plans, models and commands stays text', async ({ page }) => {
  const markup = '<img src="/from-html.png"> {{count}} $t(ui.app.name)'
  const prose = `${markup}\n\n![a picture](/from-markdown.png) [script](javascript:void(0)) [local](/inbox) [web](http://127.0.0.1/docs)`
  await using world = await World.connected({
    script: ({ step }) =>
      step === 0
        ? { text: prose, calls: [bash(`echo '${markup}'`), write('page.html', markup), call('task_submit')] }
        : [submit({ outcome: 'blocked', summary: markup })],
  })
  await openApp(page, world)
  await startRun(page, world, { goal: markup, members, tasks: [{ id: 'constructor', title: markup }] })
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup)
  await expect(region(page, 'Blocked')).toContainText(`The member is blocked: ${markup}`)

  await card(page, markup).click()
  // The malformed hand-in is a failed tool call, and the sound one is still the first.
  await button(panel(page), /1 failed$/).click()
  await expect(panel(page).getByRole('article')).toHaveAccessibleName('Hand-in 1 went to you')
  await expect(panel(page).locator('pre').filter({ hasText: markup })).toHaveCount(2)
  await expect(panel(page)).toContainText('[a picture] script local web')
  await expect(panel(page).getByRole('link')).toHaveText(['web'])
  await expect(panel(page).getByRole('link')).toHaveAttribute('target', '_blank')
  await expect(page.getByRole('main').locator('img')).toHaveCount(0)
  await page.emulateMedia({ colorScheme: 'dark' })
  await expectAccessible(page)
})

test('a long conversation is followed to its end, unless the reader has scrolled away', async ({ page }) => {
  const STEPS = 60
  const mayFinish = Promise.withResolvers<void>()
  await using world = await World.connected({
    async script({ step }) {
      if (step < STEPS) return { text: `Thought ${step + 1}.`, calls: [read(`note-${step}.txt`)] }
      await mayFinish.promise
      return [submit({ summary: 'Read it all.' })]
    },
    files: Object.fromEntries(Array.from({ length: STEPS }, (_, step) => [`note-${step}.txt`, 'Note\n'])),
  })
  await openApp(page, world)
  await startRun(page, world, { goal: 'Read', members, tasks: [{ id: 'read', title: 'Read the notes' }] })
  await card(page, 'Read the notes').click()
  await panel(page).getByRole('tab', { name: 'Conversation' }).click()
  await expect(page.getByText(`Thought ${STEPS}.`)).toBeInViewport()
  await expect(page.getByText('Thought 1.')).not.toBeAttached()

  await region(page, 'Conversation').press('Home')
  await expect(page.getByText('Thought 1.')).toBeInViewport()
  mayFinish.resolve()
  await expect(region(page, 'Ready to deliver')).toBeVisible()
  await expect(page.getByText('Thought 1.')).toBeInViewport()
  await button(page, 'Latest').click()
  await expect(page.getByText('Read it all.')).toBeInViewport()
})
