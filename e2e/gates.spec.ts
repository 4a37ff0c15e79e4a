import {
  button,
  card,
  expect,
  expectAccessible,
  openApp,
  panel,
  pastePlan,
  region,
  startRun,
  test,
} from './support/browser.ts'
import { submit, write } from './support/script.ts'
import { World } from './support/world.ts'

const members = [{ name: 'ana', role: 'backend' }]

test('the Inbox holds every run’s gates, oldest first, and discarding asks first', async ({ page }) => {
  await using world = await World.create()
  await openApp(page, world)
  world.put('README.md', 'Not committed\n')
  for (const goal of ['Older', 'Newer']) {
    await pastePlan(page, world.workspace, { goal, members, tasks: [{ id: 'a', title: 'A' }] })
    await expect(page.getByRole('heading', { name: goal })).toBeVisible()
  }

  await page.getByRole('link', { name: 'Inbox 2' }).click()
  const inbox = page.getByRole('main')
  await expect(inbox.getByRole('link')).toHaveText(['Older', 'Newer'])
  await expect(region(page, 'Plan to approve').first()).toContainText('uncommitted changes in README.md')
  await expectAccessible(page)

  await button(inbox, 'Discard run').first().click()
  await button(page.getByRole('alertdialog'), 'Cancel').click()
  await button(inbox, 'Discard run').last().click()
  await button(page.getByRole('alertdialog'), 'Discard run').click()
  await expect(inbox.getByRole('link')).toHaveText(['Older'])
  await expect(page).toHaveTitle('(1) DSH Control Room')
})

test('a blocked member gets the note, a failed final check can be waived, and delivery spares the user’s files', async ({
  page,
}) => {
  await using world = await World.connected({
    script: ({ task, messages }) =>
      task === 'port' && !messages.some(({ text }) => text.includes('Use 8080'))
        ? [submit({ outcome: 'blocked', summary: 'Which port?' })]
        : [write(`${task}.txt`), submit()],
  })
  await openApp(page, world)
  await startRun(page, world, {
    goal: 'Open a port',
    members,
    tasks: [
      { id: 'port', title: 'Choose the port', verify: ['ls && test ! -e late.txt'] },
      { id: 'late', title: 'Break the check', dependsOn: ['port'] },
    ],
  })

  const blocked = region(page, 'Blocked')
  await expect(blocked).toContainText('Which port?')
  await expect(card(page, 'Break the check')).toContainText('After Choose the port.')
  await blocked.getByLabel('Note for the member').fill('Use 8080')
  await button(blocked, 'Try again').click()

  const failed = region(page, 'A final check failed')
  await expect(failed.locator('pre')).toContainText('late.txt')
  await expectAccessible(page)
  await button(failed, 'Waive').click()

  const delivery = region(page, 'Ready to deliver')
  await expect(delivery).toContainText('waived by you')
  world.put('port.txt', 'mine\n')
  await button(delivery, 'Deliver').click()
  await expect(delivery).toContainText('would overwrite your uncommitted work in port.txt')
  world.git('stash', '--include-untracked')
  await button(delivery, 'Deliver').click()
  await expect(region(page, 'Delivered to main')).toBeVisible()
  expect(world.git('show', 'main:port.txt')).toBe('ok')
})

test('a run can be paused and discarded by keyboard, and says where its work is kept', async ({ page }) => {
  const mayHandIn = Promise.withResolvers<void>()
  await using world = await World.connected({
    async script({ task, step }) {
      if (step === 0) return [write(`${task}.txt`)]
      await mayHandIn.promise
      return [submit({ outcome: task === 'first' ? 'done' : 'failed', summary: 'That is all.' })]
    },
  })
  await openApp(page, world)
  await startRun(page, world, {
    goal: 'Stop halfway',
    members,
    tasks: [
      { id: 'first', title: 'First' },
      { id: 'second', title: 'Second', dependsOn: ['first'] },
    ],
  })
  await expect(card(page, 'First')).toContainText('thinking')
  await button(page, 'Pause').press('Enter')
  await expect(button(page, 'Resume')).toBeFocused()
  mayHandIn.resolve()
  await expect(card(page, 'Second')).toContainText('Waits for you to resume the run.')

  await card(page, 'Second').press('Enter')
  await expect(panel(page)).toBeFocused()
  await panel(page).getByRole('tab', { name: 'Contract' }).press('ArrowLeft')
  await expect(panel(page)).toContainText('Nobody is on this task yet')
  await page.keyboard.press('Escape')
  await expect(card(page, 'Second')).toBeFocused()

  await button(page, 'Resume').press('Enter')
  await expect(region(page, 'Failed')).toContainText('That is all.')
  await button(page, 'Discard this run').press('Enter')
  await button(page.getByRole('alertdialog'), 'Discard run').press('Enter')
  const shelf = await region(page, 'This run was discarded.').getByRole('listitem').innerText()
  expect(world.git('show', `${shelf}:second.txt`)).toBe('ok')
  expect(world.git('ls-tree', '--name-only', 'main')).toBe('README.md')
})

test('a member whose DSH has gone is shown as unknown, and one click brings it back', async ({ page }) => {
  await using world = await World.connected({ script: () => new Promise(() => {}) })
  await openApp(page, world)
  await startRun(page, world, { goal: 'Outlast DSH', members, tasks: [{ id: 'a', title: 'Survive' }] })
  await expect.poll(() => world.callsAbout('a')).toHaveLength(1)
  await world.killDsh()
  await expect(card(page, 'Survive')).toContainText('Waits for DSH to be connected.')
  await expect(page.getByRole('list', { name: 'Members' }).getByRole('img')).toHaveAccessibleName(/^unknown/)

  world.model.script = () => [submit()]
  await button(page, 'Start and connect to DSH').click()
  await expect(region(page, 'Ready to deliver')).toContainText('No file was changed.')
})
