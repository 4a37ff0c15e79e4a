// The native menus. Electron labels its roles in English only, so each gets a label of ours.
import { Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { en } from '#shared/i18n/en.ts'
import { t } from './text.ts'
import type { AppWindow } from './window.ts'

type Role = Extract<Item['role'], keyof typeof en.host.menu>

const SEPARATOR: Item = { type: 'separator' }
const PLACES = [
  { name: 'newRun', route: '/new', accelerator: 'CmdOrCtrl+N' },
  { name: 'inbox', route: '/inbox', accelerator: 'CmdOrCtrl+I' },
  { name: 'settings', route: '/settings', accelerator: 'CmdOrCtrl+,' },
] as const

const item = (role: Role): Item => ({ role, label: t(`host.menu.${role}`) })
const groups = (...lists: Role[][]): Item[] => lists.flatMap((roles) => [SEPARATOR, ...roles.map(item)]).slice(1)

export const quitItem = (): Item => item('quit')

export function placeItems(window: AppWindow): Item[] {
  return PLACES.map(({ name, route, accelerator }) => ({
    label: t(`ui.shortcuts.does.${name}`),
    accelerator,
    click: () => window.comeForward(route),
  }))
}

export function setMenus(window: AppWindow): void {
  const isMac = process.platform === 'darwin'
  const appMenu: Item = {
    label: t('ui.app.name'),
    submenu: groups(['about'], ['services'], ['hide', 'hideOthers', 'unhide'], ['quit']),
  }
  const menus: Item[] = [
    {
      label: t('host.menu.file'),
      submenu: [...placeItems(window), SEPARATOR, item('close'), ...(isMac ? [] : [quitItem()])],
    },
    { label: t('host.menu.edit'), submenu: groups(['undo', 'redo'], ['cut', 'copy', 'paste', 'selectAll']) },
    {
      label: t('host.menu.view'),
      submenu: groups(['resetZoom', 'zoomIn', 'zoomOut'], ['togglefullscreen'], ['reload', 'toggleDevTools']),
    },
    { ...item('window'), submenu: groups(isMac ? ['minimize', 'zoom', 'front'] : ['minimize']) },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [appMenu, ...menus] : menus))
}

/** Electron has no menu of its own on text. */
export function offerContextMenu({ native }: AppWindow): void {
  native.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return
    const items = isEditable ? groups(['cut', 'copy', 'paste'], ['selectAll']) : [item('copy')]
    Menu.buildFromTemplate(items).popup({ window: native })
  })
}
