// Starts the desktop app from the command line. This runs on plain Node, so it must never import `electron`.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import os from 'node:os'
import path from 'node:path'
import readline from 'node:readline'
import { setTimeout as delay } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { type Message, message } from '#shared/i18n/message.ts'
import { errorText } from '#shared/problem.ts'
import { fetchElectron, findElectron } from './electron-binary.ts'
import { ROUTE_SWITCH, WINDOW_OPENED } from './launch-protocol.ts'

export type Launch = { opened: true; exitCode: number } | { opened: false; reason: Message }

// An editor's terminal sets some of these, and each would start something other than our sandboxed app.
const WITHHELD_VARIABLES = new Set(['ELECTRON_RUN_AS_NODE', 'ELECTRON_DISABLE_SANDBOX', 'NODE_OPTIONS'])
const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const LAST_WORDS_LIMIT_MS = 1000

/** Resolves when the window is closed, or as soon as it is clear that none can open. `route` reads like `/demo`. */
export async function openWindow(route?: string, onProgress?: (step: Message) => void): Promise<Launch> {
  if (!hasDisplay()) return { opened: false, reason: message('host.noDisplay') }
  const installed = findElectron()
  if (installed) return runElectron(installed, route)

  onProgress?.(message('host.fetchingElectron'))
  const fetched = await fetchElectron()
  if ('program' in fetched) return runElectron(fetched.program, route)
  return { opened: false, reason: message('host.noElectron', { detail: fetched.failure }) }
}

function hasDisplay(): boolean {
  if (process.platform === 'darwin' || process.platform === 'win32') return !process.env.SSH_CONNECTION
  return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

async function runElectron(program: string, route?: string): Promise<Launch> {
  const appFolder = path.dirname(fileURLToPath(import.meta.resolve('#package')))
  const args = route ? [appFolder, `--${ROUTE_SWITCH}=${route.replace(/^#/, '')}`] : [appFolder]
  const child = spawn(program, args, { env: electronEnvironment(), stdio: ['ignore', 'pipe', 'pipe'] })

  // Until the window is open, what Electron says is kept to explain a failure. After that it is passed on.
  const launch = { opened: false, said: [] as string[] }
  readline.createInterface(child.stdout).on('line', (line) => (launch.opened ||= line === WINDOW_OPENED))
  readline.createInterface(child.stderr).on('line', (line) => {
    if (launch.opened) process.stderr.write(`${line}\n`)
    else if (line.trim()) launch.said.push(line.trim())
  })

  try {
    const { exitCode, interrupted } = await waitForExit(child)
    // Zero with no window: the app was open already, and this process handed over to it.
    if (launch.opened || interrupted || exitCode === 0) return { opened: true, exitCode }
    return { opened: false, reason: explainFailure(launch.said, exitCode) }
  } catch (error) {
    return { opened: false, reason: message('host.electronFailed', { detail: errorText(error) }) }
  } finally {
    child.stdout.destroy()
    child.stderr.destroy()
  }
}

function electronEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !WITHHELD_VARIABLES.has(name))
  // Inside Electron `process.execPath` is the app, and DSH must run on a real Node.
  return { ...Object.fromEntries(kept), DSH_CONTROL_ROOM_NODE: process.execPath }
}

/** Passes our signals on meanwhile, so that the window never outlives its command. */
async function waitForExit(child: ChildProcess): Promise<{ exitCode: number; interrupted: boolean }> {
  let interrupted = false
  const pass = (signal: NodeJS.Signals): void => {
    interrupted = true
    // A terminal sends Ctrl-C to Electron too, and a second one would cut its shutdown short.
    if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal)
  }
  for (const signal of PASSED_SIGNALS) process.on(signal, pass)
  try {
    const outputRead = new Promise((resolve) => child.once('close', resolve))
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
    // A process that Electron left behind can hold its output open.
    await Promise.race([outputRead, delay(LAST_WORDS_LIMIT_MS, undefined, { ref: false })])
    return { exitCode: code ?? 128 + os.constants.signals[signal], interrupted }
  } finally {
    for (const signal of PASSED_SIGNALS) process.off(signal, pass)
  }
}

function explainFailure(said: string[], exitCode: number): Message {
  const cause = said.find((line) => line.includes('FATAL')) ?? said.at(-1)
  if (!cause) return message('host.electronExited', { exitCode })
  // Chromium starts a line with its process id, the time and a source file.
  const detail = cause.replace(/^\[[^\]]*\]\s*/, '')
  return message(/sandbox/i.test(cause) ? 'host.noSandbox' : 'host.electronFailed', { detail })
}
