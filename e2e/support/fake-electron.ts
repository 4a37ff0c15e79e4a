// As much of Electron as the built main and preload bundles use, with the rules that its documentation states.
// It shows that our side keeps those rules. It cannot show that a window opens.
import { EventEmitter } from 'node:events'
import fs from 'node:fs'
import { registerHooks } from 'node:module'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import vm from 'node:vm'
import type { MessagePort } from 'node:worker_threads'
import { fn } from '@vitest/spy'
import type { MenuItemConstructorOptions, MessageBoxOptions } from 'electron'
import type { DesktopApi } from '#shared/api/desktop.ts'

type Handler = (...args: unknown[]) => unknown
type Menu = { items: MenuItemConstructorOptions[] }

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

const moduleOf = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`

/** A thread of Electron's is no plain Node either, and its program is the app. */
const AS_IN_ELECTRON = moduleOf(`process.versions.electron = '45.0.0'; process.execPath = '/no/node/but/the/app'`)
const WORKER_THREADS = moduleOf(`
  const threads = process.getBuiltinModule('node:worker_threads')
  export const { MessageChannel } = threads
  export class Worker extends threads.Worker {
    constructor(file, options) {
      super(file, { ...options, execArgv: ['--import', ${JSON.stringify(AS_IN_ELECTRON)}] })
    }
  }`)

/** Says whether no listener prevented it. */
export function isAllowed(emitter: EventEmitter, name: string, details = {}): boolean {
  const event = Object.assign(new Event(name, { cancelable: true }), details)
  emitter.emit(name, event)
  return !event.defaultPrevented
}

/** The item with that label, at any depth. */
export function menuItem({ items }: Menu, label: string): MenuItemConstructorOptions | undefined {
  return items
    .flatMap((item) => [item, ...((item.submenu ?? []) as Menu['items'])])
    .find((item) => item.label === label)
}

/** Unlike Node's port, it wraps each message in an event and is silent until started. */
class MessagePortMain extends EventEmitter {
  #port: MessagePort

  constructor(port: MessagePort) {
    super()
    this.#port = port.once('close', () => this.emit('close'))
  }

  start = () => this.#port.on('message', (data) => this.emit('message', { data, ports: [] }))
  postMessage = (data: unknown) => this.#port.postMessage(data)
  close = () => this.#port.close()
}

class WebContents extends EventEmitter {
  url = ''
  /** The preload's end. A message that is sent before it listens is lost. */
  renderer = new EventEmitter()
  send = (channel: string, ...args: unknown[]) => this.renderer.emit(channel, {}, ...args)
  reload = fn()
  setWindowOpenHandler = fn()
  session = { setPermissionCheckHandler: fn(), setPermissionRequestHandler: fn() }
}

export class FakeElectron {
  #ready = Promise.withResolvers<void>()
  #isReady = false
  #invokeHandlers = new Map<string, Handler>()
  #exit = Promise.withResolvers<number>()

  exitCode = this.#exit.promise
  switches: Record<string, string> = {}
  windows: InstanceType<FakeElectron['BrowserWindow']>[] = []

  trays: InstanceType<FakeElectron['Tray']>[] = []
  /** The titles of those that the host raised itself. */
  notifications: string[] = []
  menu?: Menu
  popups: Menu[] = []
  blockers = new Map<number, string>()

  app = Object.assign(new EventEmitter(), {
    isPackaged: false,
    commandLine: {
      hasSwitch: (name: string) => name in this.switches,
      getSwitchValue: (name: string) => this.switches[name] ?? '',
      appendSwitch: () => this.#require('before ready'),
    },
    setAppUserModelId: fn(),
    quit: () => this.#beginQuit(),
    setPath: fn((_name: string, folder: string) => void fs.statSync(folder)),
    requestSingleInstanceLock: fn(() => true),
    enableSandbox: () => this.#require('before ready'),
    whenReady: () => this.#ready.promise,
    getLocale: () => (this.#require('after ready'), 'en-US'),
    exit: this.#exit.resolve,
  })
  protocol = {
    registerSchemesAsPrivileged: fn((_schemes: unknown) => this.#require('before ready')),
    handle: fn((_scheme: string, _handler: (request: Request) => Promise<Response>) => this.#require('after ready')),
  }
  ipcMain = Object.assign(new EventEmitter(), {
    handle: (channel: string, handler: Handler) => this.#invokeHandlers.set(channel, handler),
  })
  dialog = { showOpenDialog: fn(), showErrorBox: fn(), showMessageBox: fn() }
  shell = { openExternal: fn(async (_url: string) => {}) }
  nativeTheme = { themeSource: 'system' }
  powerMonitor = new EventEmitter()
  powerSaveBlocker = {
    // The first id is 0.
    start: (kind: string) => this.blockers.set(this.blockers.size, kind).size - 1,
    stop: (id: number) => this.blockers.delete(id),
  }
  Menu = {
    buildFromTemplate: (items: Menu['items']) => ({ items, popup: () => this.popups.push({ items }) }),
    setApplicationMenu: (menu: Menu) => (this.menu = menu),
  }
  BrowserWindow = FakeElectron.#defineBrowserWindow(this)
  Tray = FakeElectron.#defineTray(this)
  Notification = FakeElectron.#defineNotification(this)

  static #defineBrowserWindow(electron: FakeElectron) {
    return class extends EventEmitter {
      options: { webPreferences: { preload: string } }
      webContents = new WebContents()
      state: 'hidden' | 'shown' | 'destroyed' = 'hidden'
      show = fn(() => void (this.state = 'shown'))
      hide = () => void (this.state = 'hidden')
      isMinimized = () => false
      isFullScreen = () => false
      isDestroyed = () => this.state === 'destroyed'

      constructor(options: { webPreferences: { preload: string } }) {
        super()
        electron.#require('after ready')
        this.options = options
        electron.windows.push(this as never)
      }

      async loadURL(url: string) {
        if (!(await electron.fetch(url)).ok) throw new Error(`Cannot load ${url}`)
        this.webContents.url = url
      }

      /** With no listener for `window-all-closed`, the app quits when its last window is gone. */
      close() {
        if (electron.#closeWindows()) electron.app.quit()
      }
    }
  }

  static #defineTray(electron: FakeElectron) {
    return class extends EventEmitter {
      menu: Menu = { items: [] }
      toolTip = ''
      setContextMenu = (menu: Menu) => (this.menu = menu)
      setToolTip = (text: string) => (this.toolTip = text)

      constructor(image: string) {
        super()
        electron.#require('after ready')
        fs.statSync(image)
        electron.trays.push(this as never)
      }
    }
  }

  /** Each fails, as in an unsigned app on macOS. */
  static #defineNotification(electron: FakeElectron) {
    return class extends EventEmitter {
      static isSupported = () => true
      show = () => this.emit('failed', {}, 'Notifications are not allowed')

      constructor({ title }: { title: string }) {
        super()
        electron.notifications.push(title)
      }
    }
  }

  #closeWindows(): boolean {
    for (const window of this.windows) {
      if (!window.isDestroyed() && !isAllowed(window, 'close')) return false
      window.state = 'destroyed'
    }
    return true
  }

  #beginQuit(): void {
    if (isAllowed(this.app, 'before-quit') && this.#closeWindows() && isAllowed(this.app, 'will-quit')) this.app.exit(0)
  }

  /** The next message box is answered with this button. */
  willPress(label: string): void {
    this.dialog.showMessageBox.mockImplementationOnce(async (...args: MessageBoxOptions[]) => ({
      response: args.at(-1)!.buttons!.indexOf(label),
    }))
  }

  #require(moment: 'before ready' | 'after ready'): void {
    if (this.#isReady !== (moment === 'after ready')) throw new Error(`Electron allows this only ${moment}`)
  }

  /** Loads the package's `main`. As in Electron, `ready` comes only once it has finished loading. */
  async launch(): Promise<void> {
    const instance = crypto.randomUUID()
    const others = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)))
    void this.exitCode.then(() => {
      for (const signal of SIGNALS)
        for (const listener of process.listeners(signal)) if (!others.has(listener)) process.off(signal, listener)
    })
    Object.assign(globalThis, { fakeElectron: this })
    const source = `export const { ${Object.keys(this).join(', ')} } = globalThis.fakeElectron // ${instance}`
    const fakes: Record<string, string> = { electron: moduleOf(source), 'node:worker_threads': WORKER_THREADS }
    const hooks = registerHooks({
      resolve: (specifier, context, next) => next(fakes[specifier] ?? specifier, context),
    })
    const { main } = JSON.parse(fs.readFileSync('package.json', 'utf8')) as { main: string }
    await import(`${pathToFileURL(path.resolve(main)).href}?${instance}`)
    hooks.deregister()
    this.#isReady = true
    this.#ready.resolve()
  }

  /** Quits as the menu would, and confirms if it is asked. */
  quit(): Promise<number> {
    this.willPress('Quit')
    this.app.quit()
    return this.exitCode
  }

  fetch(url: string): Promise<Response> {
    const [, handler] = this.protocol.handle.mock.calls.find(([scheme]) => url.startsWith(`${scheme}:`))!
    return handler(new Request(url))
  }

  /** Runs the window's preload as the sandbox does: a plain script that can require only `electron`. */
  loadPreload(frame: { origin?: string; parent?: object; sender?: object } = {}): DesktopApi {
    const { options, webContents } = this.windows[0]!
    const { protocol, host } = new URL(webContents.url)
    const { sender = webContents, origin = `${protocol}//${host}`, parent = null } = frame
    const event = { sender, senderFrame: { origin, parent } }
    const exposed: Record<string, DesktopApi> = {}
    const electron = {
      contextBridge: { exposeInMainWorld: (name: string, api: DesktopApi) => (exposed[name] = api) },
      ipcRenderer: {
        on: (channel: string, listener: Handler) => webContents.renderer.on(channel, listener),
        send: (channel: string) => this.ipcMain.emit(channel, event),
        invoke: async (channel: string, ...args: unknown[]) => this.#invokeHandlers.get(channel)!(event, ...args),
        postMessage: (channel: string, data: unknown, ports: MessagePort[]) =>
          this.ipcMain.emit(channel, { ...event, ports: ports.map((port) => new MessagePortMain(port)) }, data),
      },
    }
    const require = (name: string) => {
      if (name !== 'electron') throw new Error(`A sandboxed preload cannot require ${name}`)
      return electron
    }
    const location = {
      set hash(route: string) {
        webContents.url = new URL(`#${route}`, webContents.url).href
      },
    }
    vm.runInNewContext(fs.readFileSync(options.webPreferences.preload, 'utf8'), { require, MessageChannel, location })
    return exposed.desktop!
  }
}
