// Puts the desktop host together: one window, a tray, and the engine in a thread beside them.
import { app, nativeTheme } from 'electron'
import { EngineThread } from './engine-thread.ts'
import { answerPage } from './ipc.ts'
import { followLifetime } from './lifetime.ts'
import { offerContextMenu, setMenus } from './menus.ts'
import { servePage } from './page-scheme.ts'
import { showPresence } from './presence.ts'
import { explainEngineFailure, recoverPage } from './recovery.ts'
import { speak } from './text.ts'
import { AppWindow } from './window.ts'

export interface OpenApp {
  engine: EngineThread
  window: AppWindow
}

/** The window stays hidden until it is loaded. */
export function openApp(dataFolder: string): OpenApp {
  servePage()
  const engine = new EngineThread({ dataFolder })
  const window = new AppWindow()
  answerPage(window, engine)
  offerContextMenu(window)
  recoverPage(window)
  followLifetime(window, engine)

  speak('system')
  setMenus(window)
  const updatePresence = showPresence(window)
  engine.on('standing', (standing) => {
    if (speak(standing.language)) setMenus(window)
    nativeTheme.themeSource = standing.theme
    updatePresence(standing)
  })
  engine.on('given-up', (cause) => explainEngineFailure(cause, dataFolder))

  // The page hears of a raised run too, and goes there by itself.
  engine.on('raise', () => window.comeForward())
  app.on('activate', () => window.comeForward())
  app.on('second-instance', (_event, _argv, _folder, request) => {
    window.comeForward((request as { route?: string } | null)?.route)
  })
  return { engine, window }
}
