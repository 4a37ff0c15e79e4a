import { BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron'
import { builtPath } from '../paths.ts'
import { restrictNavigation, restrictPermissions } from './guards.ts'
import { pageUrl } from './page-scheme.ts'

const MENUS: MenuItemConstructorOptions[] = [
  { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
  { role: 'editMenu' },
  { role: 'viewMenu' },
  { role: 'windowMenu' },
]

/** Hidden and empty until `showWindow`. */
export function createWindow(): BrowserWindow {
  Menu.setApplicationMenu(Menu.buildFromTemplate(MENUS))
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 600,
    show: false,
    autoHideMenuBar: true,
    webPreferences: {
      preload: builtPath('preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It would download dictionaries.
      spellcheck: false,
    },
  })
  restrictPermissions(window.webContents.session)
  restrictNavigation(window.webContents)
  return window
}

/** With no route, a page that is loaded already stays where it is. */
export async function showWindow(window: BrowserWindow, route: string): Promise<void> {
  if (route || !window.webContents.getURL()) await window.loadURL(pageUrl(route))
  if (window.isMinimized()) window.restore()
  window.show()
}
