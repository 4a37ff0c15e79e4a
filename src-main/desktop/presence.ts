// What shows, and what holds, outside the window: the tray, and a machine that stays awake.
// The badge is the page's: Electron draws `navigator.setAppBadge` on every system.
import { Menu, powerSaveBlocker, Tray } from 'electron'
import { resourcePath } from '../paths.ts'
import { placeItems, quitItem } from './menus.ts'
import type { Standing } from './standing.ts'
import { t } from './text.ts'
import type { AppWindow } from './window.ts'

/** Returns the function that brings both up to date. */
export function showPresence(window: AppWindow): (standing: Standing) => void {
  const tray = new Tray(resourcePath('icons/tray.png'))
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => window.comeForward())
  let blocker: number | undefined

  return ({ running, inbox, staysAwake }) => {
    const facts = [t('host.tray.running', { count: running }), t('host.tray.inbox', { count: inbox })]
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

    if (staysAwake) blocker ??= powerSaveBlocker.start('prevent-app-suspension')
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker)
      blocker = undefined
    }
  }
}
