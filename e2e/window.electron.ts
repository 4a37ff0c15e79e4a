// The app in real Electron. Nothing here is faked but the model and the answers to native dialogs.
import path from 'node:path'
import { _electron, type ElectronApplication, test } from '@playwright/test'
import { findElectron } from '../src-main/desktop/electron-binary.ts'
import { hasDisplay } from '../src-main/desktop/launch.ts'
import { button, expect, region, startRun } from './support/browser.ts'
import { submit, write } from './support/script.ts'
import { World } from './support/world.ts'

/** What a window needs of the session that it opens in. */
const OF_THE_DESKTOP = /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|ELECTRON_OVERRIDE_DIST_PATH)$/

const executablePath = findElectron()

// Where Electron is meant to be tested, its absence must fail.
if (!process.env.REQUIRE_ELECTRON) {
  test.skip(!executablePath, 'Electron is not downloaded. Run `npx install-electron`.')
  test.skip(!hasDisplay(), 'There is no display. On Linux, use `xvfb-run`.')
}

function onThisDesktop(world: World): World {
  const inherited = Object.entries(process.env).filter(([name]) => OF_THE_DESKTOP.test(name))
  Object.assign(world.env, Object.fromEntries(inherited), { DSH_CONTROL_ROOM_NODE: process.execPath })
  return world
}

async function launch({ env }: World): Promise<ElectronApplication> {
  const args = [path.dirname(import.meta.dirname), '--lang=en-US']
  const app = await _electron.launch({ executablePath, args, env, chromiumSandbox: true })
  await expect((await app.firstWindow()).getByRole('navigation')).toBeVisible()
  return app
}

const isVisible = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.isVisible())

test('--self-test passes', async () => {
  await using world = onThisDesktop(await World.create())
  const { code, stdout } = await world.cli('--self-test', '--json')
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('"passed": true') })
})

test('the page has no Node, comes back after a crash, and its window keeps its size', async () => {
  await using world = onThisDesktop(await World.create())
  const size = [1024, 640] as const
  {
    await using app = await launch(world)
    expect(await (await app.firstWindow()).evaluate('typeof require + typeof process')).toBe('undefinedundefined')
    await app.evaluate(async ({ BrowserWindow, ipcMain }, [width, height]) => {
      const window = BrowserWindow.getAllWindows()[0]!
      window.setSize(width, height)
      const drawnAgain = new Promise((resolve) => ipcMain.once('drawn', resolve))
      window.webContents.forcefullyCrashRenderer()
      await drawnAgain
    }, size)
  }
  await using app = await launch(world)
  expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.getSize())).toEqual(size)
})

test('a run goes on with the window closed, and a second launch brings the window back', async () => {
  const mayAnswer = Promise.withResolvers<void>()
  const script = () => mayAnswer.promise.then(() => [write('hello.txt', 'hello\n'), submit()])
  await using world = onThisDesktop(await World.connected({ script }))
  await using app = await launch(world)
  // If the test fails in mid-run, the question about quitting must not hold it up.
  await app.evaluate(({ dialog }) => {
    dialog.showMessageBox = async () => ({ response: 2, checkboxChecked: false })
  })
  const page = await app.firstWindow()
  await startRun(page, world, { goal: 'Greet', members: [{ name: 'ana' }], tasks: [{ id: 'a', title: 'Say hello' }] })
  await expect.poll(() => world.callsAbout('a').length).toBeGreaterThan(0)

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close())
  await expect.poll(() => isVisible(app)).toBe(false)
  mayAnswer.resolve()
  await expect(page).toHaveTitle(/^\(1\)/)

  expect((await world.cli()).code).toBe(0)
  await expect.poll(() => isVisible(app)).toBe(true)
  await button(region(page, 'Ready to deliver'), 'Deliver').click()
  await expect(region(page, 'Delivered to main')).toBeVisible()
  expect(world.git('show', 'main:hello.txt')).toBe('hello')
})
