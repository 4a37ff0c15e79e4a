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
import type { DesktopApi } from '#shared/api/desktop.ts'

type Handler = (...args: unknown[]) => unknown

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
  getURL = () => this.url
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

  app = Object.assign(new EventEmitter(), {
    commandLine: { getSwitchValue: (name: string) => this.switches[name] ?? '' },
    setPath: fn((_name: string, folder: string) => void fs.statSync(folder)),
    requestSingleInstanceLock: fn(() => true),
    enableSandbox: () => this.#require('before ready'),
    whenReady: () => this.#ready.promise,
    getLocale: () => 'en-US',
    exit: this.#exit.resolve,
  })
  protocol = {
    registerSchemesAsPrivileged: fn((_schemes: unknown) => this.#require('before ready')),
    handle: fn((_scheme: string, _handler: (request: Request) => Promise<Response>) => this.#require('after ready')),
  }
  ipcMain = Object.assign(new EventEmitter(), {
    handle: (channel: string, handler: Handler) => this.#invokeHandlers.set(channel, handler),
  })
  dialog = { showOpenDialog: fn(), showErrorBox: fn() }
  shell = { openExternal: fn(async (_url: string) => {}) }
  Menu = { buildFromTemplate: fn(), setApplicationMenu: fn() }
  BrowserWindow = this.#defineBrowserWindow()

  #defineBrowserWindow() {
    const created = (window: unknown) => {
      this.#require('after ready')
      this.windows.push(window as never)
    }
    const fetchPage = (url: string) => this.fetch(url)
    return class {
      options: { webPreferences: { preload: string } }
      webContents = new WebContents()
      show = fn()
      isMinimized = () => false
      isDestroyed = () => false

      constructor(options: { webPreferences: { preload: string } }) {
        this.options = options
        created(this)
      }

      async loadURL(url: string) {
        if (!(await fetchPage(url)).ok) throw new Error(`Cannot load ${url}`)
        this.webContents.url = url
      }
    }
  }

  #require(moment: 'before ready' | 'after ready'): void {
    if (this.#isReady !== (moment === 'after ready')) throw new Error(`Electron allows this only ${moment}`)
  }

  /** Loads the package's `main`. As in Electron, `ready` comes only once it has finished loading. */
  async launch(): Promise<void> {
    const instance = crypto.randomUUID()
    Object.assign(globalThis, { fakeElectron: this })
    const source = `export const { ${Object.keys(this).join(', ')} } = globalThis.fakeElectron // ${instance}`
    const hooks = registerHooks({
      resolve: (specifier, context, next) =>
        next(specifier === 'electron' ? `data:text/javascript,${encodeURIComponent(source)}` : specifier, context),
    })
    const { main } = JSON.parse(fs.readFileSync('package.json', 'utf8')) as { main: string }
    await import(`${pathToFileURL(path.resolve(main)).href}?${instance}`)
    hooks.deregister()
    this.#isReady = true
    this.#ready.resolve()
  }

  /** Quits as the menu or a closed window would. */
  quit(): Promise<number> {
    const event = new Event('will-quit', { cancelable: true })
    this.app.emit('will-quit', event)
    if (!event.defaultPrevented) this.app.exit(0)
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
        invoke: async (channel: string, ...args: unknown[]) => this.#invokeHandlers.get(channel)!(event, ...args),
        postMessage: (channel: string, data: unknown, ports: MessagePort[]) =>
          this.ipcMain.emit(channel, { ...event, ports: ports.map((port) => new MessagePortMain(port)) }, data),
      },
    }
    const require = (name: string) => {
      if (name !== 'electron') throw new Error(`A sandboxed preload cannot require ${name}`)
      return electron
    }
    vm.runInNewContext(fs.readFileSync(options.webPreferences.preload, 'utf8'), { require, MessageChannel })
    return exposed.desktop!
  }
}
