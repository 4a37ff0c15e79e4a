// The built main and preload bundles, with a real worker and the real engine, against a fake of Electron.
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import type { TeamCalls } from '#shared/bridge-protocol.ts'
import { bridgeRpc } from '#shared/bridge-wire.ts'
import { listenLocally } from '#shared/local-socket.ts'
import { connectPage, openApp, prepareApp, stageRun } from '../../e2e/support/desktop-app.ts'
import { isAllowed, menuItem } from '../../e2e/support/fake-electron.ts'
import { pretendPlatform } from '../../e2e/support/platform.ts'
import { scratchFolder, writeProgram } from '../../e2e/support/scratch.ts'
import { openEngine } from '../engine/open.ts'

describe('the window', () => {
  test('is sandboxed, and shows the page at the given route from a standard scheme', async () => {
    const { electron, window } = await openApp({ route: '/demo' })
    // Exactly these: every other preference is safe as Electron has it.
    expect(window.options.webPreferences).toEqual({
      preload: expect.stringMatching(/index\.cjs$/),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    })
    expect(window.options).toMatchObject({ name: 'main', windowStatePersistence: true })
    expect(window.webContents.url).toBe('app://control-room/#/demo')
    expect(window.show).toHaveBeenCalledOnce()
    expect(electron.protocol.registerSchemesAsPrivileged).toHaveBeenCalledWith([
      { scheme: 'app', privileges: expect.objectContaining({ standard: true, secure: true }) },
    ])

    const page = await electron.fetch(window.webContents.url)
    expect(page.headers.get('content-security-policy')).toContain("default-src 'none'")
    const script = new URL((await page.text()).match(/src="(.+?\.js)"/)![1]!, window.webContents.url)
    expect((await electron.fetch(script.href)).headers.get('content-type')).toBe('text/javascript')
    expect((await electron.fetch('app://control-room/..%2fstamp')).status).toBe(404)
    expect((await electron.fetch('app://other/')).status).toBe(404)
  })

  test('goes nowhere else, and hands only web links to the browser', async () => {
    const { electron, window } = await openApp()
    const [openNewWindow] = window.webContents.setWindowOpenHandler.mock.calls[0]!
    const mayNavigateTo = (url: string) => isAllowed(window.webContents, 'will-navigate', { url })
    const inDsh = 'http://127.0.0.1:3080/#control-room-session=a'
    for (const url of [
      inDsh,
      'https://docs.test/',
      'file:///etc/hosts',
      'ssh://host.test',
      'app://control-room/a.js',
      '',
    ]) {
      expect(mayNavigateTo(url)).toBe(false)
      expect(openNewWindow({ url })).toEqual({ action: 'deny' })
    }
    expect(electron.shell.openExternal.mock.calls).toEqual([
      [inDsh],
      [inDsh],
      ['https://docs.test/'],
      ['https://docs.test/'],
    ])
    expect(mayNavigateTo('app://control-room/#/settings')).toBe(true)
    expect(isAllowed(window.webContents, 'will-attach-webview')).toBe(false)
  })

  test('may write to the clipboard, notify, and nothing more', async () => {
    const { session } = (await openApp()).window.webContents
    const [check] = session.setPermissionCheckHandler.mock.calls[0]!
    const [request] = session.setPermissionRequestHandler.mock.calls[0]!
    for (const [permission, granted] of Object.entries({
      'clipboard-sanitized-write': true,
      notifications: true,
      'clipboard-read': false,
      media: false,
      openExternal: false,
    })) {
      expect(check(null, permission)).toBe(granted)
      expect(await new Promise((decide) => request(null, permission, decide))).toBe(granted)
    }
  })
})

test('menus lead to their screens, and they and the window’s frame follow the settings', async () => {
  const { electron, window } = await openApp()
  const page = connectPage(electron.loadPreload())
  ;(menuItem(electron.menu!, 'New run')!.click as () => void)()
  expect(window.webContents.url).toMatch(/#\/new$/)

  await page.call('saveSettings', { changes: { language: 'zh-CN', theme: 'dark' } })
  await expect.poll(() => menuItem(electron.menu!, '粘贴')?.role).toBe('paste')
  expect(menuItem(electron.trays[0]!.menu, '退出')?.role).toBe('quit')
  expect(electron.nativeTheme.themeSource).toBe('dark')

  for (const selectionText of ['', 'words']) window.webContents.emit('context-menu', {}, { selectionText })
  expect(electron.popups).toEqual([{ items: [{ role: 'copy', label: '复制' }] }])
})

test('started from the Dock, the engine gets the login shell’s homes, and runs DSH on the Node in its PATH', async () => {
  const { electron, printed } = prepareApp()
  const folder = scratchFolder()
  fs.mkdirSync(`${folder}/dsh`)
  writeProgram(`${folder}/bin/node`, 'echo "real node $1 <$ELECTRON_RUN_AS_NODE>"; exit 1')
  fs.symlinkSync(writeProgram(`${folder}/bin.js`, ''), `${folder}/bin/dsh`)
  vi.stubEnv('ELECTRON_RUN_AS_NODE', '1')
  const profile = `export PATH='${folder}/bin':"$PATH" DSH_HOME='${folder}/dsh' DSH_CONTROL_ROOM_HOME='${folder}/data'`
  vi.stubEnv('SHELL', writeProgram(path.join(folder, 'shell'), `${profile}; eval "$4"`))
  vi.stubEnv('PATH', '/usr/bin:/bin')
  for (const name of ['TERM', 'DSH_HOME', 'DSH_CONTROL_ROOM_HOME', 'DSH_CONTROL_ROOM_NODE']) vi.stubEnv(name, undefined)
  await electron.launch()
  await expect.poll(() => printed).toHaveBeenCalled()
  expect(electron.app.setPath).toHaveBeenCalledWith('userData', `${folder}/data/window`)
  const page = connectPage(electron.loadPreload())
  await expect(page.call('connectDsh', { start: true })).rejects.toThrow('dsh.start.crashed')
  expect(fs.readFileSync(`${folder}/dsh/control-room/dsh-web.log`, 'utf8')).toBe(`real node ${folder}/bin.js <>\n`)
})

test('on Windows the app has an id, without which it could not notify', async () => {
  pretendPlatform('win32')
  expect((await openApp()).electron.app.setAppUserModelId).toHaveBeenCalledWith(process.execPath)
})

test('SQLite’s binaries for each system use Node-API, so Electron loads them unchanged', () => {
  for (const system of ['linux-x64', 'darwin-arm64', 'darwin-x64', 'win32-x64'])
    expect(
      fs.readFileSync(`node_modules/better-sqlite3/prebuilds/${system}.node`).includes('napi_register_module_v1'),
    ).toBe(true)
})

describe('a second launch', () => {
  test('passes on its route and ends, with no window or engine of its own', async () => {
    const { electron, workers, dataFolder } = prepareApp()
    electron.switches.route = '/demo'
    electron.app.requestSingleInstanceLock.mockReturnValue(false)
    await electron.launch()
    expect(await electron.exitCode).toBe(0)
    expect(electron.app.setPath).toHaveBeenCalledWith('userData', path.join(dataFolder, 'window'))
    expect(electron.app.setPath).toHaveBeenCalledBefore(electron.app.requestSingleInstanceLock)
    expect(electron.app.requestSingleInstanceLock).toHaveBeenCalledWith({ route: '/demo' })
    expect([...electron.windows, ...workers]).toEqual([])
  })

  test('raises the first window, which moves only when a route is given', async () => {
    const { electron, window } = await openApp({ route: '/settings' })
    electron.loadPreload()
    electron.app.emit('second-instance', {}, [], '/', { route: '' })
    await expect.poll(() => window.show).toHaveBeenCalledTimes(2)
    expect(window.webContents.url).toMatch(/#\/settings$/)
    electron.app.emit('second-instance', {}, [], '/', { route: '/demo' })
    await expect.poll(() => window.webContents.url).toMatch(/#\/demo$/)
  })
})

test('a run that is asked for in DSH brings the window forward, and the page hears of it', async () => {
  const { electron, window } = await openApp({ route: '/settings' })
  const page = connectPage(electron.loadPreload())
  const heard = vi.fn()
  page.onChange(heard)
  const { id: run } = await stageRun(page)

  const bridge = await listenLocally(path.join(process.env.DSH_HOME!, 'control-room/hosts/1.json'), (channel) => {
    void bridgeRpc<TeamCalls, object>(channel, { describe: () => new Promise(() => {}) })
      .showRun(run)
      .finally(bridge.close)
  })
  await page.call('detectDsh', {})

  await expect.poll(() => window.show).toHaveBeenCalledTimes(2)
  await expect.poll(() => heard).toHaveBeenCalledWith({ type: 'raise', run })
  expect(window.webContents.url).toMatch(/#\/settings$/)
})

describe('the page', () => {
  test('calls the engine, hears its changes and refusals, and does so again after a reload', async () => {
    const { electron, dataFolder } = await openApp()
    const page = connectPage(electron.loadPreload())
    const heard = vi.fn()
    page.onChange(heard)
    await page.call('saveSettings', { changes: { theme: 'dark' } })
    await expect
      .poll(() => heard)
      .toHaveBeenCalledWith({ type: 'settings', settings: expect.objectContaining({ theme: 'dark' }) })
    await expect(page.call('addWorkspace', { path: path.join(dataFolder, 'missing') })).rejects.toMatchObject({
      kind: 'input',
    })

    const reloaded = connectPage(electron.loadPreload())
    expect((await reloaded.call('snapshot', {})).settings.theme).toBe('dark')
  })

  test('gets what the person chose in a dialog, or nothing', async () => {
    const { electron, window } = await openApp()
    const desktop = electron.loadPreload()
    electron.dialog.showOpenDialog
      .mockResolvedValueOnce({ canceled: false, filePaths: ['/project/plan.yaml'] })
      .mockResolvedValueOnce({ canceled: true, filePaths: [] })
    expect(await desktop.choosePlanFile('/project')).toBe('/project/plan.yaml')
    expect(await desktop.chooseFolder()).toBeUndefined()
    expect(electron.dialog.showOpenDialog.mock.calls).toMatchObject([
      [window, { defaultPath: '/project', properties: ['openFile'] }],
      [window, { properties: expect.arrayContaining(['openDirectory']) }],
    ])
  })

  test.for([
    { who: 'another origin', frame: { origin: 'https://other.test' } },
    { who: 'a frame inside it', frame: { parent: {} } },
    { who: 'another window', frame: { sender: {} } },
  ])('is the only caller: $who gets neither the engine nor a dialog', async ({ frame }) => {
    const { electron, window } = await openApp()
    const desktop = electron.loadPreload(frame)
    desktop.comeForward()
    expect(window.show).toHaveBeenCalledOnce()
    await expect(connectPage(desktop).call('snapshot', {})).rejects.toThrow('problem.engineGone')
    await expect(desktop.chooseFolder()).rejects.toThrow('own page')
  })
})

describe('the engine', () => {
  test('is replaced after a crash, with its data', async () => {
    const { electron, workers } = await openApp()
    const desktop = electron.loadPreload()
    const page = connectPage(desktop)
    await page.call('saveSettings', { changes: { theme: 'dark' } })
    expect(workers[0]!.resourceLimits).toMatchObject({ maxYoungGenerationSizeMb: 24 })
    await workers[0]!.terminate()
    await page.closed
    expect((await connectPage(desktop).call('snapshot', {})).settings.theme).toBe('dark')
  })

  test('is given up after three crashes, and the person is told', async () => {
    const { electron, workers, dataFolder } = await openApp()
    for (const index of [0, 1, 2]) {
      await expect.poll(() => workers.length).toBe(index + 1)
      await workers[index]!.terminate()
    }
    expect(await electron.exitCode).toBe(1)
    expect(electron.dialog.showErrorBox).toHaveBeenCalledWith(
      'The engine keeps stopping',
      expect.stringContaining(dataFolder),
    )
    expect(workers).toHaveLength(3)
  })

  test('that cannot open its data says why, in words', async () => {
    const { electron, workers, dataFolder } = prepareApp()
    vi.spyOn(console, 'error').mockImplementation(() => {})
    await (await openEngine({ dataFolder })).shutDown()
    for (const file of fs.globSync(`${dataFolder}/*.{db,sqlite}`)) fs.writeFileSync(file, 'not a database'.repeat(100))

    await electron.launch()
    expect(await electron.exitCode).toBe(1)
    expect(electron.dialog.showErrorBox).toHaveBeenCalledWith(
      'The app cannot open its data',
      expect.stringMatching(/^The database .* is damaged.*restore/),
    )
    expect(workers).toHaveLength(1)
  })

  test('shuts down by itself before the app exits, even if it is told to quit twice', async () => {
    const { electron, workers, dataFolder } = await openApp()
    await connectPage(electron.loadPreload()).call('snapshot', {})
    const sockets = () => fs.globSync('**/*.sock', { cwd: dataFolder })
    expect(sockets()).toHaveLength(1)
    const workerExited = vi.fn()
    workers[0]!.once('exit', workerExited)

    electron.app.quit()
    expect(await electron.quit()).toBe(0)
    expect(workerExited).toHaveBeenCalledWith(0)
    expect(sockets()).toEqual([])
    expect(workers).toHaveLength(1)
  })
})
