// DSH's own page, as the bridge extends it, and the doctor in Settings.
import { sessionLink } from '#shared/dsh.ts'
import { button, expect } from './support/browser.ts'
import { DshWindow } from './support/dsh-api.ts'
import { call, forever, submit, write } from './support/script.ts'
import { test } from './support/shared-app.ts'

test('a link opens a plain session, a subagent, and the archived session of a member', async ({ app, page }) => {
  const { world } = app
  const delegate = call('subagent', { description: 'scout', prompt: 'Task child: Look', run_in_background: false })
  world.model.script = ({ task, step }) => {
    if (task === 'parent') return step === 0 ? [delegate] : 'Words of the parent'
    return task === 'child'
      ? 'Words of the child'
      : { text: `Words of ${task}`, calls: [write(`${task}.txt`), submit()] }
  }
  const dsh = await app.engine.call('detectDsh', {})
  const window = new DshWindow(dsh.url!)
  const parent = await window.open(world.workspace)
  await window.prompt(parent, 'Task parent: Delegate')
  const finish = async (id: string) => {
    const run = await app.start('Write', [{ id, title: 'Write' }])
    await expect.poll(async () => (await app.read(run)).tasks[0].state).toBe('completed')
  }
  await finish('member')
  const open = async (task: string, from?: string) => {
    const id = world.callsAbout(task).find(({ tools }) => tools.length > 0)!.session!
    await page.goto(sessionLink(dsh, { id, parent: from })!)
    await expect(page.getByText(`Words of ${task === 'member' ? task : `the ${task}`}`).first()).toBeVisible()
  }

  await open('parent')
  await open('child', parent)
  await open('member')
  await finish('another')
  await expect(page.getByText('Words of member').first()).toBeVisible()
})

test('/team typed in a new session of DSH opens its run in the app, or offers it while something is being written', async ({
  app,
  page,
}) => {
  app.world.model.script = forever
  const dsh = await app.engine.call('detectDsh', {})
  const window = new DshWindow(dsh.url!)
  const id = await window.openInWorkspace(app.world.workspace)
  await app.open(page, '/')
  await expect(button(page.getByRole('navigation'), 'New run')).toBeVisible()
  const dshPage = await page.context().newPage()
  await dshPage.goto(sessionLink(dsh, { id })!)
  await button(dshPage, 'Continue').click()
  await dshPage.getByRole('textbox').last().fill('/team Add login')
  await dshPage.keyboard.press('Enter')
  await expect(dshPage.getByText('“Add login” is staged')).toBeVisible()
  await expect(page.getByRole('heading', { name: 'Add login' })).toBeVisible()

  await button(page.getByRole('navigation'), 'New run').click()
  await page.getByLabel('Repository folder').fill('/half/typed')
  await window.command(id, '/team Add search')
  await expect(button(page, 'Open the run')).toBeVisible()
  await expect(page.getByLabel('Repository folder')).toHaveValue('/half/typed')
  await button(page, 'Open the run').click()
  await expect(page.getByRole('heading', { name: 'Add search' })).toBeVisible()
  expect(app.world.model.calls.filter(({ session }) => session === id)).toEqual([])
})

test('the doctor runs a real task only when asked, copies its report, and looks again', async ({ app, page }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await app.open(page, '/settings')
  const findings = page.getByRole('list', { name: 'Health check' })
  await button(findings, 'DSH has everything that members need').click()
  await expect(findings).toContainText('Confine members and checks to their lanes')
  expect(app.world.callsAbout('doctor')).toEqual([])

  await button(page, 'Run a real task').click()
  await expect(findings).toContainText('A real task was done')
  await button(page, 'Copy a report without secrets').click()
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('✓ landing')
  await button(page, 'Check again').click()
  await expect(findings).not.toContainText('A real task was done')
  expect(app.world.callsAbout('doctor')).toHaveLength(1)
})
