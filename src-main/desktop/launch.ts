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
import {
  ENDING_SIGNALS,
  ROUTE_SWITCH,
  SELF_TEST_LIMIT_MS,
  SELF_TEST_SWITCH,
  type Verdict,
  VERDICT_MARK,
  WINDOW_OPENED,
} from './launch-protocol.ts'

type Launch = { opened: true; exitCode: number } | { opened: false; reason: Message }
type OnProgress = (step: Message) => void

interface Ending {
  exitCode: number
  interrupted: boolean
  /** What followed the awaited mark on its line of stdout. Absent if the mark never came. */
  marked?: string
  /** Its stderr until then. */
  said: string[]
}

// An editor's terminal sets some of these, and each would start something other than our sandboxed app.
const WITHHELD_VARIABLES = new Set(['ELECTRON_RUN_AS_NODE', 'ELECTRON_DISABLE_SANDBOX', 'NODE_OPTIONS'])
const LAST_WORDS_LIMIT_MS = 1000

/** Resolves when the app ends, or as soon as it is clear that no window can open. `route` reads like `/demo`. */
export async function openWindow(route?: string, onProgress?: OnProgress): Promise<Launch> {
  const switches = route ? [`--${ROUTE_SWITCH}=${route.replace(/^#/, '')}`] : []
  const ending = await runElectron({ switches, mark: WINDOW_OPENED, onProgress })
  if ('key' in ending) return { opened: false, reason: ending }
  const { marked, interrupted, exitCode } = ending
  // Zero with no window: the app was open already, and this process handed over to it.
  if (marked !== undefined || interrupted || exitCode === 0) return { opened: true, exitCode }
  return { opened: false, reason: explainFailure(ending) }
}

/** An Electron that hangs, or ends without a verdict, has failed whatever its exit code. */
export async function selfTest(onProgress?: OnProgress): Promise<Verdict & { reason?: Message }> {
  const switches = [`--${SELF_TEST_SWITCH}`]
  const ending = await runElectron({ switches, mark: VERDICT_MARK, onProgress, limitMs: 2 * SELF_TEST_LIMIT_MS })
  if ('key' in ending) return { passed: false, steps: [], reason: ending }
  if (ending.marked === undefined) return { passed: false, steps: [], reason: explainFailure(ending) }
  return JSON.parse(ending.marked) as Verdict
}

async function getElectron(onProgress?: OnProgress): Promise<string | Message> {
  if (!hasDisplay()) return message('host.noDisplay')
  const installed = findElectron()
  if (installed) return installed
  onProgress?.(message('host.fetchingElectron'))
  const fetched = await fetchElectron()
  return 'program' in fetched ? fetched.program : message('host.noElectron', { detail: fetched.failure })
}

export function hasDisplay(): boolean {
  if (process.platform === 'darwin' || process.platform === 'win32') return !process.env.SSH_CONNECTION
  return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Gives a message if Electron could not be started at all. */
async function runElectron({
  switches,
  mark,
  onProgress,
  limitMs,
}: {
  switches: string[]
  mark: string
  onProgress?: OnProgress
  limitMs?: number
}): Promise<Ending | Message> {
  const program = await getElectron(onProgress)
  if (typeof program !== 'string') return program
  const appFolder = path.dirname(fileURLToPath(import.meta.resolve('#package')))
  const child = spawn(program, [appFolder, ...switches], {
    env: electronEnvironment(),
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: limitMs,
    killSignal: 'SIGKILL',
  })

  // Until the mark, what Electron says is kept to explain a failure. After that it is passed on.
  const heard: Pick<Ending, 'marked' | 'said'> = { said: [] }
  readline.createInterface(child.stdout).on('line', (line) => {
    if (line.startsWith(mark)) heard.marked = line.slice(mark.length)
  })
  readline.createInterface(child.stderr).on('line', (line) => {
    if (heard.marked !== undefined) process.stderr.write(`${line}\n`)
    else if (line.trim()) heard.said.push(line.trim())
  })

  try {
    return { ...(await waitForExit(child)), ...heard }
  } catch (error) {
    return message('host.electronFailed', { detail: errorText(error) })
  } finally {
    child.stdout.destroy()
    child.stderr.destroy()
  }
}

function electronEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !WITHHELD_VARIABLES.has(name.toUpperCase()))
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
  for (const signal of ENDING_SIGNALS) process.on(signal, pass)
  try {
    const outputRead = new Promise((resolve) => child.once('close', resolve))
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
    // A process that Electron left behind can hold its output open.
    await Promise.race([outputRead, delay(LAST_WORDS_LIMIT_MS, undefined, { ref: false })])
    return { exitCode: code ?? 128 + os.constants.signals[signal], interrupted }
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, pass)
  }
}

function explainFailure({ said, exitCode }: Ending): Message {
  const cause = said.find((line) => line.includes('FATAL')) ?? said.at(-1)
  if (!cause) return message('host.electronExited', { exitCode })
  // Chromium starts a line with its process id, the time and a source file.
  const detail = cause.replace(/^\[[^\]]*\]\s*/, '')
  return message(/sandbox/i.test(cause) ? 'host.noSandbox' : 'host.electronFailed', { detail })
}
