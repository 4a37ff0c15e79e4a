// What shows, and what holds, outside the window: the tray, the badge, and a machine that stays awake.
import { app, Menu, powerSaveBlocker, Tray } from 'electron'
import { resourcePath } from '../paths.ts'
import { placeItems, quitItem } from './menus.ts'
import type { Standing } from './standing.ts'
import { t } from './text.ts'
import type { AppWindow } from './window.ts'

/** Returns the function that brings all three up to date. */
export function showPresence(window: AppWindow): (standing: Standing) => void {
  const tray = new Tray(resourcePath('icons/tray.png'))
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => window.comeForward())
  let blocker: number | undefined

  return ({ running, gates, staysAwake }) => {
    const facts = [t('host.tray.running', { count: running }), t('host.tray.gates', { count: gates })]
    tray.setToolTip([t('ui.app.name'), ...facts].join('\n'))
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...facts.map((label) => ({ label, enabled: false })),
        { type: 'separator' },
        { label: t('host.tray.show'), click: () => window.comeForward() },
        ...placeItems(window),
        { type: 'separator' },
        quitItem(),
      ]),
    )
    if (process.platform !== 'win32') app.setBadgeCount(gates)

    if (staysAwake) blocker ??= powerSaveBlocker.start('prevent-app-suspension')
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker)
      blocker = undefined
    }
  }
}
