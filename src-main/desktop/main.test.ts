// The built main and preload bundles, with a real worker and the real engine, against a fake of Electron.
import fs from 'node:fs'
import path from 'node:path'
import type { Worker } from 'node:worker_threads'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { DesktopApi } from '#shared/api/desktop.ts'
import { connectApi } from '#shared/api/wire.ts'
import type { TeamCalls } from '#shared/bridge-protocol.ts'
import { bridgeRpc } from '#shared/bridge-wire.ts'
import { listenLocally } from '#shared/local-socket.ts'
import { FakeElectron } from '../../e2e/support/fake-electron.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { openEngine } from '../engine/open.ts'
import { WINDOW_OPENED } from './launch-protocol.ts'

function prepareApp() {
  const dataFolder = scratchFolder()
  vi.stubEnv('DSH_CONTROL_ROOM_HOME', dataFolder)
  vi.stubEnv('DSH_HOME', scratchFolder())
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {})
  const electron = new FakeElectron()
  const workers: Worker[] = []
  const noteWorker = (worker: Worker) => workers.push(worker)
  process.on('worker', noteWorker)
  onTestFinished(async () => {
    await electron.quit()
    process.off('worker', noteWorker)
    vi.restoreAllMocks()
  })
  return { electron, workers, dataFolder, printed }
}

async function openApp(switches: Record<string, string> = {}) {
  const prepared = prepareApp()
  prepared.electron.switches = switches
  await prepared.electron.launch()
  await expect.poll(() => prepared.printed).toHaveBeenCalledWith(WINDOW_OPENED)
  return { ...prepared, window: prepared.electron.windows[0]! }
}

function connectPage(desktop: DesktopApi) {
  const closed = Promise.withResolvers<void>()
  let receive: (data: unknown) => void
  const client = connectApi({
    send: desktop.openChannel((data) => receive(data), closed.resolve),
    onMessage: (listener) => (receive = listener),
    onClose: (listener) => void closed.promise.then(listener),
    close() {},
  })
  return { ...client, closed: closed.promise }
}

describe('the window', () => {
  test('is sandboxed, and shows the page at the given route from a standard scheme', async () => {
    const { electron, window } = await openApp({ route: '/demo' })
    expect(window.options.webPreferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    })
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
    const mayNavigateTo = (url: string) => {
      const event = Object.assign(new Event('will-navigate', { cancelable: true }), { url })
      window.webContents.emit('will-navigate', event)
      return !event.defaultPrevented
    }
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
  const workspace = scratchFolder()
  fs.writeFileSync(path.join(workspace, 'README.md'), '')
  await page.call('addWorkspace', { path: workspace, initialize: true })
  const text = JSON.stringify({ goal: 'Look', members: [{ name: 'ana' }], tasks: [{ id: 'a', title: 'Look' }] })
  const { id: run } = await page.call('stageRun', { workspace, plan: { text } })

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
    const desktop = (await openApp()).electron.loadPreload(frame)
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

  test('shuts down by itself before the app exits', async () => {
    const { electron, workers, dataFolder } = await openApp()
    await connectPage(electron.loadPreload()).call('snapshot', {})
    const sockets = () => fs.globSync('**/*.sock', { cwd: dataFolder })
    expect(sockets()).toHaveLength(1)
    const workerExited = vi.fn()
    workers[0]!.once('exit', workerExited)

    expect(await electron.quit()).toBe(0)
    expect(workerExited).toHaveBeenCalledWith(0)
    expect(sockets()).toEqual([])
    expect(workers).toHaveLength(1)
  })
})
