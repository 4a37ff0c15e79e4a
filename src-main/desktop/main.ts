// Electron's main process. This file holds what must happen before `ready`.
import fs from 'node:fs'
import path from 'node:path'
import { app } from 'electron'
import { errorText } from '#shared/problem.ts'
import { defaultDataFolder, findProgramsOnPathAlone } from '../paths.ts'
import { ROUTE_SWITCH, SELF_TEST_SWITCH, WINDOW_OPENED } from './launch-protocol.ts'
import { adoptLoginShell } from './login-shell.ts'
import { openApp } from './open-app.ts'
import { declarePageScheme } from './page-scheme.ts'
import { isolateSelfTest, runSelfTest } from './self-test.ts'

/** The installer's `appId` must be the same, or Windows shows no notification. */
const APP_ID = 'app.dsh-control-room'

const isSelfTest = app.commandLine.hasSwitch(SELF_TEST_SWITCH)
const route = app.commandLine.getSwitchValue(ROUTE_SWITCH)

/** Electron keeps its lock with its own files, so there is one window for each data folder. */
function becomeOnlyInstance(dataFolder: string): boolean {
  const ownFolder = path.join(dataFolder, 'window')
  fs.mkdirSync(ownFolder, { recursive: true, mode: 0o700 })
  app.setPath('userData', ownFolder)
  return app.requestSingleInstanceLock({ route })
}

async function start(): Promise<void> {
  adoptLoginShell()
  findProgramsOnPathAlone()
  if (isSelfTest) isolateSelfTest()
  const dataFolder = defaultDataFolder()
  if (!becomeOnlyInstance(dataFolder)) {
    if (isSelfTest) throw new Error('Another self-test is running.')
    return app.exit(0)
  }

  app.enableSandbox()
  declarePageScheme()
  // The page raises the notifications. Hidden, it would get its timers only once a minute.
  app.commandLine.appendSwitch('disable-background-timer-throttling')
  if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath)

  await app.whenReady()
  const opened = openApp(dataFolder)
  if (isSelfTest) return runSelfTest(opened)
  await opened.window.load(route)
  console.log(WINDOW_OPENED)
}

// Not awaited: `ready` comes only after this module has finished loading.
start().catch((error: unknown) => {
  // The command line shows the last line, and serves the page to a browser instead.
  console.error(errorText(error))
  app.exit(1)
})
