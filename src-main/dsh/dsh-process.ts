// Starts `dsh web`, and explains a start that fails.
import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { bridgeFolderIn } from './home.ts'
import type { DshLink } from './link.ts'
import { endTree } from './processes.ts'
import { type DshProgram, isScript } from './program.ts'
import { realNode, withNodeFirst } from './real-node.ts'

const BOOT_LIMIT_MS = 60_000
const LOG_TAIL_LINES = 12

interface DshLaunch extends Pick<SpawnOptions, 'cwd' | 'detached'> {
  program: DshProgram
  home: string
  env: NodeJS.ProcessEnv
  /** Absent: whichever DSH is configured to use. */
  port?: string
  nodeOptions?: string[]
  stdin?: 'pipe'
}

export interface DshProcess {
  child: ChildProcess
  /** Aborts when the process ends, with a `Refusal` that says why. */
  ended: AbortSignal
}

const logFileIn = (home: string): string => path.join(bridgeFolderIn(home), 'dsh-web.log')

export function startDsh({ program, home, env, port, nodeOptions = [], stdin, ...options }: DshLaunch): DshProcess {
  const node = program.node ?? realNode()
  const webArguments = ['web', '--no-open', ...(port ? ['--port', port] : [])]
  const [command, ...prefix] = isScript(program.file) ? [node, ...nodeOptions, program.file] : [program.file]
  const log = fs.openSync(logFileIn(home), 'w', 0o600)
  const child = spawn(command, [...prefix, ...webArguments], {
    ...options,
    env: { ...withNodeFirst(env, node), DSH_HOME: home },
    stdio: [stdin ?? 'ignore', log, log],
    windowsHide: true,
  })
  fs.closeSync(log)

  const ended = new AbortController()
  child.once('error', ({ message: detail }) => {
    ended.abort(new Refusal('failure', message('dsh.start.unrunnable', { program: program.file, detail })))
  })
  child.once('exit', (code, signal) => ended.abort(explainExit(logFileIn(home), String(code ?? signal))))
  return { child, ended: ended.signal }
}

/** Waits until the bridge in a DSH that was just started answers. One that does not answer in time is ended. */
export async function whenBridged({ child, ended }: DshProcess, link: DshLink, cancel?: AbortSignal): Promise<void> {
  try {
    await link.whenConnected(AbortSignal.any([ended, AbortSignal.timeout(BOOT_LIMIT_MS), ...(cancel ? [cancel] : [])]))
  } catch {
    ended.throwIfAborted()
    endTree(child)
    cancel?.throwIfAborted()
    throw new Refusal('failure', message('dsh.start.slow', { log: logFileIn(link.home) }))
  }
}

function explainExit(log: string, exit: string): Refusal {
  const text = fs.existsSync(log) ? stripVTControlCharacters(fs.readFileSync(log, 'utf8')) : ''
  const address = /EADDRINUSE.*?(\S+:\d+)/.exec(text)?.[1]
  if (address) return new Refusal('failure', message('dsh.start.portBusy', { address, log }))
  const lines = text.split('\n').filter((line) => line.trim() && !/^\s+at /.test(line))
  return new Refusal(
    'failure',
    message('dsh.start.crashed', { exit, log, tail: lines.slice(-LOG_TAIL_LINES).join('\n') }),
  )
}
