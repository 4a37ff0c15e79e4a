// Starts git from a small shell that stays. Node starts a process by copying itself, which takes about as long as
// a short git does, stops the engine meanwhile, and costs more as the engine grows.
import type { ChildProcessWithoutNullStreams as Shell } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { holdOpen, readUntil, startProcess } from './processes.ts'

export interface GitResult {
  code: number
  stdout: string
  stderr: string
}

const END = randomUUID()
const CODE_DIGITS = 3
const MOST_IDLE = 16

/** A request is a count, and then each argument on a line. They are data, and never read as shell text. */
const SERVE = `
set +ex
while read -r count; do
  set --
  while [ $# -lt "$count" ]; do IFS= read -r argument || exit; set -- "$@" "$argument"; done
  hash -r
  command git "$@" </dev/null
  printf '%0${CODE_DIGITS}d${END}' $?
  printf ${END} >&2
done`

export class GitShells {
  readonly #environment: NodeJS.ProcessEnv
  readonly #idle = new Set<Shell>()

  constructor(environment: NodeJS.ProcessEnv) {
    this.#environment = environment
  }

  canRun(args: string[]): boolean {
    return process.platform !== 'win32' && !args.some((argument) => /[\n\0]/.test(argument))
  }

  /** Undefined if its shell was ended meanwhile. */
  async run(args: string[]): Promise<GitResult | undefined> {
    const [shell = this.#start()] = this.#idle
    this.#idle.delete(shell)
    holdOpen(shell, true)
    shell.stdin.write([args.length, ...args, ''].join('\n'))
    const [output, stderr] = await Promise.all([readUntil(shell.stdout, END), readUntil(shell.stderr, END)])
    if (output === undefined || stderr === undefined) return undefined
    holdOpen(shell, false)
    if (this.#idle.size < MOST_IDLE) this.#idle.add(shell)
    else shell.stdin.end()
    return { code: Number(output.slice(-CODE_DIGITS)), stdout: output.slice(0, -CODE_DIGITS), stderr }
  }

  /** It ends with us, when its input closes. */
  #start(): Shell {
    const shell = startProcess('/bin/sh', ['-c', SERVE], { env: this.#environment, cwd: '/' })
    const retire = (): void => void this.#idle.delete(shell)
    for (const stream of [shell.stdout, shell.stderr]) stream.setEncoding('utf8').on('end', retire)
    shell.stdin.on('error', retire)
    return shell.on('error', retire)
  }
}
