// DSH's own page, as the bridge extends it.
import { sessionLink } from '#shared/dsh.ts'
import { expect } from './support/browser.ts'
import { DshWindow } from './support/dsh-api.ts'
import { call, submit, write } from './support/script.ts'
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
