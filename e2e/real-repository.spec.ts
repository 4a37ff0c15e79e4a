// Projects with dependencies, from first open to a push, while their base branch moves.
import fs from 'node:fs'
import path from 'node:path'
import type { Locator, Page } from '@playwright/test'
import { HOLD_BUILD, NPM_PROJECT, OFFLINE_PIP, PYTHON_PROJECT } from './support/browser-projects.ts'
import { button, card, expect, panel, region } from './support/browser.ts'
import { bash, submit, write } from './support/script.ts'
import { type App, pressWhileComposing, TEAM, test } from './support/shared-app.ts'

const PULL_REQUEST = 'https://github.invalid/acme/greeter/pull/7'

/** A repository in the shared world. */
class Repository {
  readonly folder: string
  readonly remote: string
  readonly #app: App

  constructor(app: App, name: string, files: Record<string, string>) {
    this.#app = app
    this.folder = app.world.createRepository(name, files)
    this.remote = `${this.folder}.git`
  }

  git = (...args: string[]): string => this.#app.world.git('-C', this.folder, ...args)
  remoteGit = (...args: string[]): string => this.#app.world.git('-C', this.remote, ...args)

  addRemote(): void {
    this.git('init', '--bare', this.remote)
    this.git('remote', 'add', 'origin', this.remote)
    this.git('push', 'origin', 'main')
  }

  commit(file: string, content: string): string {
    this.#app.world.put(path.join(this.folder, file), content)
    this.git('commit', '--all', '--message', `Change ${file}`)
    return this.git('rev-parse', 'HEAD')
  }
}

function putProgram(app: App, file: string, script: string): string {
  const program = app.world.put(file, `#!/bin/sh\n${script}\n`)
  fs.chmodSync(program, 0o755)
  return program
}

/** The task names no check, so the plan is whole only with the repository's set-up. */
async function pasteTask(page: Page, goal: string, id: string): Promise<void> {
  const task = { id, title: goal, kind: 'implementation', objective: goal, acceptance: ['It works'], inScope: ['**'] }
  // By key, since the set-up above it may change its height between the two halves of a click.
  await page.getByRole('radio', { name: 'Paste text' }).press('Space')
  await page.getByLabel('Plan text').fill(JSON.stringify({ goal, members: TEAM, tasks: [task] }))
}

function deliveryGate(page: Page): Locator {
  return page.getByRole('region', { name: /^(Ready to deliver|Not delivered)$/ })
}

async function openOptions(page: Page): Promise<void> {
  await button(deliveryGate(page), 'Delivery options…').click()
  await expect(page.getByRole('dialog')).toBeVisible()
}

test('an npm project goes from first open to a pull request', async ({ page, app }) => {
  const { world } = app
  const repository = new Repository(app, 'greeter', NPM_PROJECT)
  repository.addRemote()
  world.put(path.join(repository.folder, '.env'), 'GREETING=hello\n')
  const [opened, asked] = [path.join(world.root, 'opened.txt'), path.join(world.root, 'gh.txt')]
  putProgram(app, '../bin/gh', `{ echo "$@"; cat; } > '${asked}'; echo ${PULL_REQUEST}`)
  const terminal = putProgram(
    app,
    '../terminal',
    `echo "$PORT $(node --env-file=.env -p 'require("./greet")()')" > '${opened}'`,
  )
  await app.engine.call('saveSettings', { changes: { terminal } })
  world.model.script = () => [
    bash(`sed -i.old 's/GREETING)/GREETING + "!")/' greet.js && rm greet.js.old`),
    write('later.test.js', "require('node:test').test.skip('later', () => {})\n"),
    submit(),
  ]
  const [gate, dialog] = [deliveryGate(page), page.getByRole('dialog')]

  await test.step('approve the suggested set-up', async () => {
    await app.open(page, '/new')
    await page.getByLabel('Repository folder').fill(repository.folder)
    const setup = region(page, 'Set-up')
    await expect(setup.getByLabel('Prepare command 1', { exact: true })).toHaveValue('npm ci')
    await expect(setup.getByLabel('Check 1', { exact: true })).toHaveValue('npm test')
    await setup.getByLabel('Exclusive').check()
    await setup.getByLabel('.env').check()
    await app.expectAccessible(page)
    await button(setup, 'Approve set-up').click()
    await expect(setup).toContainText('Set-up approved')
  })

  await test.step('find it again in the palette', async () => {
    await page.keyboard.press('ControlOrMeta+k')
    await page.keyboard.type('set up greeter')
    await page.keyboard.press('Enter')
    await expect(dialog.getByLabel('Exclusive')).toBeChecked()
    await expect(dialog.getByLabel('.env')).toBeChecked()
    await dialog.getByLabel('Check 1', { exact: true }).focus()
    await pressWhileComposing(page, 'Enter')
    await expect(dialog.getByRole('textbox')).toHaveCount(2)
    await page.keyboard.press('Escape')
  })

  await test.step('stage a plan that inherits it, from the editor', async () => {
    await pasteTask(page, 'Greet with feeling', 'greet')
    await button(page, 'Open in the editor').click()
    await button(page, /^Stage/).click()
    await expect(region(page, 'Plan to approve').getByRole('listitem')).toHaveText(['npm ci', 'npm test', '.env'])
    await button(page, 'Approve').click()
  })

  await test.step('read the summary, and try the result in a terminal', async () => {
    await expect(gate).toContainText('1 of 1 check passed')
    await expect(gate).toContainText('Tests are skipped in later.test.js')
    await button(gate, 'Open result in terminal').click()
    const notice = page.getByText("This lane's PORT is")
    const port = /PORT is (\d+)/.exec(await notice.innerText())?.[1]
    await expect.poll(() => fs.existsSync(opened) && fs.readFileSync(opened, 'utf8')).toBe(`${port} HELLO!\n`)
  })

  const moved = repository.commit('README.md', '# Greeter\n')
  await test.step('take in what is new on main', async () => {
    await page.reload()
    await expect(gate).toContainText('main has 1 commit that the run has not.')
    await app.expectAccessible(page)
    await button(gate, 'Update from main').click()
    await expect(page.getByText('main is merged into the run')).toBeVisible()
    await expect(button(gate, 'Update from main')).toBeHidden()
  })

  const hook = putProgram(
    app,
    path.join(repository.remote, 'hooks/pre-receive'),
    'echo "Closed for the night" >&2; exit 1',
  )
  await test.step('a rejected push says why, and keeps what was chosen', async () => {
    await openOptions(page)
    await dialog.getByRole('radio', { name: 'Pull request' }).check()
    await dialog.getByRole('radio', { name: 'Squashed' }).click()
    await dialog.getByLabel('Commit message').fill('feat: greet with feeling')
    await dialog.getByLabel('Branch name').fill('two words')
    await page.keyboard.press('Enter')
    await expect(dialog.getByRole('alert')).toContainText('cannot be the name of a git branch')
    await dialog.getByLabel('Branch name').fill('feat/feeling')
    await expect(dialog.getByRole('alert')).toBeHidden()
    await app.expectAccessible(page)
    await button(dialog, 'Push and open pull request').click()

    await expect(region(page, 'Not delivered').locator('pre')).toContainText('Closed for the night')
    await expect(gate).toContainText('origin/feat/feeling · Pull request · Squashed')
    await page.reload()
    await openOptions(page)
    await expect(dialog.getByLabel('Commit message')).toHaveValue('feat: greet with feeling')
    await expect(dialog.getByLabel('Branch name')).toHaveValue('feat/feeling')
    await page.keyboard.press('Escape')
  })

  await test.step('push, and open the pull request', async () => {
    fs.rmSync(hook)
    await button(gate, 'Push and open pull request').click()
    await expect(region(page, 'Delivered to origin/feat/feeling').getByRole('link')).toHaveAttribute(
      'href',
      PULL_REQUEST,
    )
    expect(repository.remoteGit('log', '--format=%s', `${moved}..feat/feeling`)).toBe('feat: greet with feeling')
    expect(repository.remoteGit('diff', '--name-only', moved, 'feat/feeling')).toBe('greet.js\nlater.test.js')
    expect(fs.readFileSync(asked, 'utf8')).toMatch(/^pr create --head=feat\/feeling --base=main.*npm test/s)
    expect(repository.git('rev-parse', 'main')).toBe(moved)
    expect(repository.git('status', '--porcelain', '--ignored')).toBe('!! .env')
  })
})

test('a Python project is checked on its lane’s code, and pushed after a conflict', async ({ page, app }) => {
  const { world } = app
  const source = 'src/tally/__init__.py'
  const repository = new Repository(app, 'tally', PYTHON_PROJECT)
  world.put('../user/.config/pip/pip.conf', OFFLINE_PIP)
  world.model.script = ({ task, step }) => {
    if (task !== 'rate') return [bash(`printf 'RATE = 2  # per item\\n' > ${source}`), submit()]
    return [bash(`echo 'RATE = ${step === 0 ? 30 : 2}' > ${source}`), submit()]
  }
  const [gate, dialog] = [deliveryGate(page), page.getByRole('dialog')]

  await test.step('approve the set-up, and see what already fails', async () => {
    await app.open(page, '/new')
    await page.getByLabel('Repository folder').fill(repository.folder)
    await button(page, 'Approve set-up').click()
    await expect(region(page, 'Set-up')).toContainText(/Set-up approved.*pip install -e \./)
    await pasteTask(page, 'Double the rate', 'rate')
    await button(page, 'Review the plan').press('Enter')
    const plan = region(page, 'Plan to approve')
    const hold = world.put(`../user/${HOLD_BUILD}`, '')
    await button(plan, 'Try set-up and checks').click()
    await expect(plan.locator('pre')).toContainText('Obtaining file://')
    fs.rmSync(hold)
    await expect(plan).toContainText('1 check already fails on main')
    await expect(plan.locator('pre')).toContainText('1 != 2')
    await app.expectAccessible(page)
    await button(plan, 'Approve').click()
  })

  await test.step('the check imports the lane’s code, in the lane’s environment', async () => {
    await expect(gate).toBeVisible()
    await card(page, 'Double the rate').click()
    const refused = panel(page).getByRole('article', { name: 'Hand-in 1 refused' })
    await expect(refused).toContainText('This check also fails on the base commit')
    await expect(refused.locator('pre')).toContainText('30 != 2')
    const [, lane, imported] = /environment <(.*)\/\.venv> imported <(.*)>/.exec(await refused.innerText()) ?? []
    expect(lane).toContain(world.dataFolder)
    expect(imported).toBe(`${lane}/${source}`)
    await page.keyboard.press('Escape')
  })

  const moved = repository.commit(source, 'RATE = 1  # per item\n')
  await test.step('a conflict with main becomes a task', async () => {
    await button(gate, 'Deliver').click()
    await expect(gate).toContainText(`conflicts with the run in ${source}`)
    await button(gate, 'Update from main').click()
    await expect(card(page, 'Merge main')).toContainText('1 check passed')
    await expect(gate).toContainText('ready to be delivered')
  })

  await test.step('push, once there is a remote', async () => {
    await openOptions(page)
    const push = dialog.getByRole('radio', { name: 'Push a branch' })
    await expect(push).toBeDisabled()
    await expect(push).toHaveAccessibleDescription('The repository has no remote.')
    await page.keyboard.press('Escape')
    await expect(button(gate, 'Delivery options…')).toBeFocused()
    repository.addRemote()
    await openOptions(page)
    await push.check()
    await dialog.getByLabel('Branch name').fill('rate')
    await button(dialog, 'Push').click()
    await expect(region(page, 'Delivered to origin/rate')).toContainText('Your main was not changed.')
    expect(repository.remoteGit('show', `rate:${source}`)).toBe('RATE = 2  # per item')
    expect(repository.remoteGit('merge-base', 'main', 'rate')).toBe(moved)
    expect(repository.git('rev-parse', 'main')).toBe(moved)
    expect(repository.git('status', '--porcelain', '--ignored')).toBe('')
  })
})

test('a check that was broken before is run again, waived, and named at delivery', async ({ page, app }) => {
  const editor = putProgram(app, '../editor', 'true')
  await app.engine.call('saveSettings', { changes: { editor } })
  app.world.model.script = ({ step }) => [write(`try-${step}.txt`), submit()]
  const run = await app.start('Mend', [{ id: 'mend', title: 'Mend it', verify: 'test -f missing' }])
  await app.open(page, `/runs/${run}/tasks/mend/checks`)
  const gate = region(page, 'Hand-ins refused')
  await expect(gate).toContainText('This check also fails on the base commit')

  await button(page, 'Task actions').click()
  await page.getByRole('menuitem', { name: 'Open in editor' }).click()
  await expect(page.getByText("This lane's PORT is")).toContainText(
    `${(await app.read(run)).tasks[0].attempt?.seat?.lane}`,
  )

  const asked = app.world.model.calls.length
  await button(gate, 'Run the check again').click()
  await expect(panel(page).getByRole('article', { name: /^Hand-in 4 (refused|went to you)/ })).toBeVisible()
  await button(gate, 'Waive the check').click()
  await expect(panel(page).getByRole('article', { name: 'Hand-in 5 accepted' })).toContainText('waived by you')
  expect(app.world.model.calls).toHaveLength(asked)
  await expect(card(page, 'Mend it')).toContainText('1 waived')
  await expect(deliveryGate(page)).toContainText('You waived “test -f missing” for Mend it')
})
