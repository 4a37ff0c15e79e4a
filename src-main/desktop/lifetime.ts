// When the app ends: closing the window never stops a run, and quitting asks first.
import { app, dialog, Notification, powerMonitor } from 'electron'
import type { EngineThread } from './engine-thread.ts'
import { ENDING_SIGNALS } from './launch-protocol.ts'
import { t } from './text.ts'
import type { AppWindow } from './window.ts'

export function followLifetime(window: AppWindow, engine: EngineThread): void {
  let phase: 'open' | 'asking' | 'quitting' = 'open'
  let hasExplainedTray = false
  const running = (): number => engine.standing?.running ?? 0

  function quitUnasked(): void {
    if (phase === 'quitting') return
    phase = 'quitting'
    app.quit()
  }

  async function askToQuit(): Promise<void> {
    phase = 'asking'
    window.comeForward()
    const { response } = await dialog.showMessageBox(window.native, {
      type: 'question',
      message: t('host.quit.question', { count: running() }),
      detail: t('host.quit.detail'),
      buttons: [t('ui.common.cancel'), t('host.quit.background'), t('host.menu.quit')],
      defaultId: 0,
      cancelId: 0,
      noLink: true,
    })
    if (phase !== 'asking') return
    phase = 'open'
    if (response === 1) window.native.close()
    if (response === 2) quitUnasked()
  }

  app.on('before-quit', (event) => {
    if (phase === 'quitting' || running() === 0) return void (phase = 'quitting')
    event.preventDefault()
    if (phase === 'open') askToQuit().catch(console.error)
  })

  window.native.on('close', (event) => {
    // On macOS an app outlives its window. Elsewhere Electron quits once the window is gone.
    if (running() === 0 && process.platform !== 'darwin') phase = 'quitting'
    if (phase === 'quitting') return
    event.preventDefault()
    window.hide()
    if (running() === 0 || hasExplainedTray) return
    hasExplainedTray = true
    explainTray()
  })

  app.on('will-quit', (event) => {
    event.preventDefault()
    void engine.shutDown().then(() => app.exit(0))
  })

  // Nobody is there to ask. Windows may allow no time even for this, and the engine recovers as from a crash.
  for (const signal of ENDING_SIGNALS) process.on(signal, quitUnasked)
  powerMonitor.on('shutdown', quitUnasked)
  window.native.on('session-end', quitUnasked)
}

function explainTray(): void {
  if (!Notification.isSupported()) return
  new Notification({ title: t('host.tray.goesOn'), body: t('host.tray.wayBack'), silent: true })
    // An unsigned app on macOS may not notify. The tray and the Dock still show it.
    .on('failed', (_event, cause) => console.error(cause))
    .show()
}
