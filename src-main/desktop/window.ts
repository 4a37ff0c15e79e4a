// The one window. Closing it while runs go on only hides it, so its page can still raise notifications.
import { EventEmitter } from 'node:events'
import { BrowserWindow } from 'electron'
import { IPC } from '#shared/api/desktop-ipc.ts'
import { builtPath, resourcePath } from '../paths.ts'
import { restrictNavigation, restrictPermissions } from './guards.ts'
import { pageUrl } from './page-scheme.ts'

/** `drawn`: the page has had its first answer from the engine, and shows it. */
export class AppWindow extends EventEmitter<{ drawn: [] }> {
  readonly native = new BrowserWindow({
    // Electron keeps the place and size under this name, and fits them to the displays that there are.
    name: 'main',
    windowStatePersistence: true,
    width: 1440,
    height: 900,
    minWidth: 1024,
    minHeight: 600,
    show: false,
    autoHideMenuBar: true,
    icon: resourcePath('icons/icon.png'),
    webPreferences: {
      preload: builtPath('preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It would download dictionaries.
      spellcheck: false,
    },
  })

  constructor() {
    super()
    restrictPermissions(this.native.webContents.session)
    restrictNavigation(this.native.webContents)
  }

  async load(route = ''): Promise<void> {
    await this.native.loadURL(pageUrl(route))
    this.comeForward()
  }

  /** The page goes to `route` without being loaded again. */
  comeForward(route?: string): void {
    const { native } = this
    if (native.isDestroyed()) return
    if (route) native.webContents.send(IPC.goTo, route)
    if (native.isMinimized()) native.restore()
    native.show()
  }

  hide(): void {
    const { native } = this
    if (!native.isFullScreen()) return native.hide()
    // On macOS a window that is hidden in full screen leaves a black space behind.
    native.once('leave-full-screen', () => native.hide())
    native.setFullScreen(false)
  }
}
