// A process that a test started.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { endTree, sendSignal } from '../../src-main/dsh/processes.ts'
import { until } from './until.ts'

export const HAS_GROUPS = process.platform !== 'win32'

export interface Output {
  stdout: string
  stderr: string
}

export interface Outcome extends Output {
  code: number | null
  /** Stdout, parsed. The type is the caller's claim, which its assertions then test. */
  json: <Document = unknown>() => Document
}

/** Await it for its outcome. Until then, `output` grows as it prints. */
export interface Command extends Promise<Outcome> {
  pid: number
  output: Output
  /** Waits for a match on either stream, and fails with all the output if the process ends first. */
  printed: (pattern: RegExp) => Promise<string>
  /** Signals the process and everything in its group. On Windows it ends the whole tree by force. */
  kill: (signal?: NodeJS.Signals) => Promise<Outcome>
}

export function startNode(args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }): Command {
  const child = spawn(process.execPath, args, { ...options, detached: HAS_GROUPS, stdio: ['ignore', 'pipe', 'pipe'] })
  const pid = pidOf(child)
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text))
  }
  let ended = false
  const outcome = once(child, 'close').then((): Outcome => {
    ended = true
    return { code: child.exitCode, ...output, json: <Document>() => parseOutput(output) as Document }
  })
  const printed = (pattern: RegExp): Promise<string> =>
    until(() => {
      const all = `${output.stdout}\n${output.stderr}`
      const match = pattern.exec(all)?.[0]
      if (!match && ended) throw new Error(`The process ended without printing ${pattern}:\n${all}`)
      return match
    }, `output like ${pattern}`)
  const kill = (signal: NodeJS.Signals = 'SIGKILL'): Promise<Outcome> => {
    if (!HAS_GROUPS) endTree(child)
    else if (!ended) sendSignal(-pid, signal)
    return outcome
  }
  return Object.assign(outcome, { pid, output, printed, kill })
}

function pidOf({ pid }: ChildProcess): number {
  if (pid === undefined) throw new Error('Node could not be started')
  return pid
}

function parseOutput({ stdout, stderr }: Output): unknown {
  try {
    return JSON.parse(stdout)
  } catch {
    throw new Error(`Stdout is not one JSON document:\n${stdout}\nStderr:\n${stderr}`)
  }
}
