// Electron's main process: one window, and the engine in a thread beside it.
import fs from 'node:fs'
import path from 'node:path'
import { app, dialog } from 'electron'
import { createTranslator, resolveLanguage } from '#shared/i18n/translate.ts'
import { errorText } from '#shared/problem.ts'
import { defaultDataFolder } from '../paths.ts'
import { EngineThread, problemsOf } from './engine-thread.ts'
import { answerPage } from './ipc.ts'
import { ROUTE_SWITCH, WINDOW_OPENED } from './launch-protocol.ts'
import { declarePageScheme, servePage } from './page-scheme.ts'
import { createWindow, showWindow } from './window.ts'

const dataFolder = defaultDataFolder()
const route = app.commandLine.getSwitchValue(ROUTE_SWITCH)

/** Electron keeps its lock with its own files, so there is one window for each data folder. */
function becomeOnlyInstance(): boolean {
  const ownFolder = path.join(dataFolder, 'window')
  fs.mkdirSync(ownFolder, { recursive: true, mode: 0o700 })
  app.setPath('userData', ownFolder)
  return app.requestSingleInstanceLock({ route })
}

async function openApp(): Promise<void> {
  const engine = new EngineThread({ dataFolder }, quitWithoutEngine)
  app.on('will-quit', (event) => {
    event.preventDefault()
    void engine.shutDown().then(() => app.exit(0))
  })

  servePage()
  const window = createWindow()
  answerPage(window, engine)
  const comeForward = (to: string): void => {
    if (!window.isDestroyed()) showWindow(window, to).catch(console.error)
  }
  app.on('second-instance', (_event, _argv, _folder, request) => comeForward((request as { route: string }).route))
  // The page hears of it too, and goes to the run without being loaded again.
  engine.on('raise', () => comeForward(''))
  await showWindow(window, route)
  console.log(WINDOW_OPENED)
}

function quitWithoutEngine(cause: unknown): void {
  const { t, say } = createTranslator(resolveLanguage('system', app.getLocale()))
  // A refusal names its own way out.
  const refusal = problemsOf(cause)?.map((problem) => say(problem.message))
  if (refusal) dialog.showErrorBox(t('ui.connection.cannotOpen'), refusal.join('\n'))
  else
    dialog.showErrorBox(t('host.engineStoppedTitle'), t('host.engineStopped', { detail: errorText(cause), dataFolder }))
  app.exit(1)
}

/** The command line shows the last line, and serves the page to a browser instead. */
function failLaunch(error: unknown): void {
  console.error(errorText(error))
  app.exit(1)
}

if (becomeOnlyInstance()) {
  app.enableSandbox()
  declarePageScheme()
  // Not awaited: `ready` comes only after this module has finished loading.
  app.whenReady().then(openApp).catch(failLaunch)
} else {
  app.exit(0)
}
