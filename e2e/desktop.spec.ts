// The page as the window runs it: through the built preload and main bundles, with the engine in its worker thread.
// Chromium and a fake stand in for Electron itself.
import { once } from 'node:events'
import type { Worker } from 'node:worker_threads'
import type { Page } from '@playwright/test'
import { spyOn } from '@vitest/spy'
import { IPC } from '#shared/api/desktop-ipc.ts'
import type { DesktopApi } from '#shared/api/desktop.ts'
import { VERDICT_MARK } from '../src-main/desktop/launch-protocol.ts'
import { button, card, expect, region, test } from './support/browser.ts'
import { FakeElectron } from './support/fake-electron.ts'
import { submit, write } from './support/script.ts'
import { World } from './support/world.ts'

interface Bindings {
  openChannel: () => Promise<void>
  sendToEngine: (data: unknown) => Promise<void>
  hear: (data: unknown) => void
  hearClose: () => void
}

/** Does the context bridge's work, and answers every request from the app's own scheme. */
async function showInPage(page: Page, electron: FakeElectron): Promise<void> {
  const desktop = electron.loadPreload()
  let send: (data: unknown) => void
  const ignoreClosedPage = () => {}
  await page.exposeFunction('openChannel', () => {
    send = desktop.openChannel(
      (data) => void page.evaluate((it) => (globalThis as unknown as Bindings).hear(it), data).catch(ignoreClosedPage),
      () => void page.evaluate(() => (globalThis as unknown as Bindings).hearClose()).catch(ignoreClosedPage),
    )
  })
  await page.exposeFunction('sendToEngine', (data: unknown) => send(data))
  await page.exposeFunction('chooseFolder', desktop.chooseFolder)
  await page.exposeFunction('choosePlanFile', desktop.choosePlanFile)
  await page.exposeFunction('comeForward', desktop.comeForward)
  await page.exposeFunction('reportDrawn', desktop.reportDrawn)
  await page.addInitScript(() => {
    const bound = globalThis as unknown as Bindings & Omit<DesktopApi, 'openChannel'> & { desktop: DesktopApi }
    bound.desktop = {
      openChannel(hear, hearClose) {
        Object.assign(bound, { hear, hearClose })
        void bound.openChannel()
        return (data) => void bound.sendToEngine(data)
      },
      chooseFolder: () => bound.chooseFolder(),
      choosePlanFile: (startIn) => bound.choosePlanFile(startIn),
      comeForward: () => bound.comeForward(),
      reportDrawn: () => bound.reportDrawn(),
    }
  })
  await page.route('**', async (route) => {
    const response = await electron.fetch(`app://control-room${new URL(route.request().url()).pathname}`)
    const body = Buffer.from(await response.arrayBuffer())
    await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body })
  })
  await page.goto('http://127.0.0.1/')
}

/** In place, since a worker thread copies the real environment and not an object assigned to `process.env`. */
function setEnvironment(variables: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name]
  Object.assign(process.env, variables)
}

/** Launches the host in that world, and shows its page. */
async function launch(electron: FakeElectron, world: World, page: Page): Promise<AsyncDisposable> {
  await using cleanup = new AsyncDisposableStack()
  const ownEnvironment = { ...process.env }
  setEnvironment(world.env)
  cleanup.defer(() => setEnvironment(ownEnvironment))
  await electron.launch()
  cleanup.defer(async () => void (await electron.quit()))
  await expect.poll(() => electron.windows[0]?.state).toBe('shown')
  await showInPage(page, electron)
  return cleanup.move()
}

test('the self-test passes once the built page has drawn the engine’s answer', async ({ page }) => {
  await using world = await World.create()
  using printed = spyOn(console, 'log').mockImplementation(() => {})
  const electron = new FakeElectron()
  electron.switches['self-test'] = ''
  await using _ = await launch(electron, world, page)
  expect(await electron.exitCode).toBe(0)
  expect(printed.mock.calls).toEqual([[expect.stringContaining(`${VERDICT_MARK}{"passed":true`)]])
})

test('a plan chosen in native dialogs outlives a crashed engine and a closed window', async ({ page }) => {
  const mayAnswer = Promise.withResolvers<void>()
  const script = () => mayAnswer.promise.then(() => [write('hello.txt', 'hello\n'), submit()])
  await using world = await World.connected({ script })
  const plan = world.put(
    '../plan.yaml',
    '{ goal: Greet, members: [{ name: ana, role: backend }], tasks: [{ id: a, title: Say hello, verify: cat hello.txt }] }',
  )
  // A headless browser shows neither notifications nor a badge, so the page's are kept where the test can reach them.
  await page.addInitScript(() => {
    const raised: EventTarget[] = []
    class Notification extends EventTarget {
      static permission = 'granted'
      index = raised.push(this)
      close() {}
    }
    Object.assign(globalThis, { raised, Notification })
    Object.assign(navigator, { setAppBadge: async (badge: number) => Object.assign(globalThis, { badge }) })
  })
  const electron = new FakeElectron()
  const firstWorker = once(process, 'worker') as Promise<[Worker]>
  await using _ = await launch(electron, world, page)
  const window = electron.windows[0]!

  electron.dialog.showOpenDialog
    .mockResolvedValueOnce({ canceled: false, filePaths: [world.workspace] })
    .mockResolvedValueOnce({ canceled: false, filePaths: [plan] })
  await button(page.getByRole('navigation'), 'New run').click()
  await button(page, 'Choose folder…').click()
  await expect(page.getByLabel('Repository folder')).toHaveValue(world.workspace)
  await page.getByRole('radio', { name: 'From a file' }).click()
  await button(page, 'Choose file…').click()
  await expect(page.getByRole('textbox', { name: 'Plan file' })).toHaveValue(plan)
  await button(page, 'Review the plan').click()
  await expect(card(page, 'Say hello')).toBeVisible()

  const [worker] = await firstWorker
  await Promise.all([once(electron.ipcMain, IPC.openChannel), worker.terminate()])
  await expect(page.getByText('The engine stopped')).toBeHidden()

  await button(page, 'Approve').click()
  await expect.poll(() => [...electron.blockers.values()]).toEqual(['prevent-app-suspension'])
  await page.keyboard.press('g')
  await page.keyboard.press('s')
  await expect(page).toHaveURL(/#\/settings/)
  window.close()
  expect(window.state).toBe('hidden')

  mayAnswer.resolve()
  await expect.poll(() => page.evaluate('raised.length')).toBeGreaterThan(0)
  await expect.poll(() => electron.blockers.size).toBe(0)
  await expect.poll(() => page.evaluate('badge')).toBe(1)
  await page.evaluate("raised.at(-1).dispatchEvent(new Event('click'))")
  await expect.poll(() => window.state).toBe('shown')
  await expect(page).toHaveURL(/#\/inbox\/./)

  await page.goBack()
  await page.goBack()
  await button(region(page, 'Ready to deliver'), 'Deliver').click()
  await expect(region(page, 'Delivered to main')).toBeVisible()
  expect(world.git('show', 'main:hello.txt')).toBe('hello')
  expect(await electron.quit()).toBe(0)
})
