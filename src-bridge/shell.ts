// DSH's sandboxed shell, for the engine's checks and for a member's commands.
import { randomUUID } from 'node:crypto'
import path from 'node:path'
import type { CommandRequest, CommandResult, ShellEnvironment } from '#shared/bridge-protocol.ts'
import { forBash, forPowerShell } from '#shared/quoting.ts'
import { changedVariables } from '#shared/shell-environment.ts'
import {
  endIfPromoted,
  type Host,
  requireCapabilities,
  SANDBOX_MODE,
  SHELL_TOOL,
  startProcess,
  type Tool,
} from './host.ts'

const OUTPUT_LENGTH = 64_000
const OUTPUT_EVERY_MS = 250
const CUT = '[…]\n'

export async function runCommand(
  host: Host,
  request: CommandRequest,
  signal: AbortSignal,
  onOutput: (text: string) => void,
): Promise<CommandResult> {
  requireCapabilities(host)
  const { command, cwd, env, timeoutMs } = request
  const whole = inEnvironment(env, strictly(command))
  const sandboxPolicy = { mode: SANDBOX_MODE, workspaceRoot: cwd }
  const running = await startProcess(host, {
    command: SHELL_TOOL === 'bash' ? `exec 2>&1; ${whole}` : whole,
    workdir: cwd,
    signal,
    sandboxPolicy,
  })

  const result = { output: '', timedOut: false }
  const read = (): void => {
    const { delta, lossy } = running.readOutput()
    const output = result.output + (lossy ? CUT : '') + delta
    result.output = output.length > OUTPUT_LENGTH ? CUT + output.slice(-OUTPUT_LENGTH) : output
    if (delta) onOutput(delta)
  }
  const reading = setInterval(read, OUTPUT_EVERY_MS)
  const limit = setTimeout(() => {
    result.timedOut = true
    running.kill()
  }, timeoutMs)
  await running.done
  clearInterval(reading)
  clearTimeout(limit)
  read()
  if (running.sandbox?.runnerFailed) throw new Error(`DSH's sandbox could not start: ${result.output}`)
  return { ...result, exitCode: running.exitCode }
}

const MEMBER_PARAMETERS = ['command', 'description', 'timeoutMs', 'workdir', 'sandbox_permissions', 'justification']

/**
 * DSH's shell tool with our variables set, which DSH offers no other way to do. It is also without background jobs,
 * which would outlive a hand-in.
 */
export function memberShell(host: Host, stock: Tool, env: ShellEnvironment): Tool {
  const pick = (from: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(from).filter(([name]) => MEMBER_PARAMETERS.includes(name)))
  const { properties } = stock.parameters as { properties: object }
  return {
    ...stock,
    description:
      `Run a ${SHELL_TOOL} command in a fresh shell and return its output; a failure shows as [exit code: N]. ` +
      'It can write only inside your working directory and the temporary folder, and what it leaves running is ended.',
    parameters: { ...stock.parameters, properties: pick(properties) },
    async execute(args, execution) {
      if (typeof args.command !== 'string') return stock.execute(args, execution)
      const result = await stock.execute({ ...pick(args), command: inEnvironment(env, args.command) }, execution)
      return endIfPromoted(host, result, execution)
    },
  }
}

function inEnvironment(env: ShellEnvironment, command: string): string {
  const variables = Object.entries(changedVariables(env, process.env, path.delimiter))
  if (SHELL_TOOL === 'pwsh')
    return variables.map(([name, value]) => `$env:${name}=${inPowerShell(value)}; `).join('') + command
  const assignments = variables.map(([name, value]) =>
    value ? `export ${name}=${forBash(value)}; ` : `unset ${name}; `,
  )
  // Some sandboxes give each command an empty temporary folder.
  return `${assignments.join('')}test -d "\${TMPDIR:-.}" || mkdir -p "$TMPDIR"; ${leavingNothingRunning(command)}`
}

/**
 * DSH leaves a command's background processes running, and the command itself if DSH is killed, where they could change a lane under its checks or its next task.
 * `-$$` names a process group only if this shell leads one, so it can never name DSH's.
 */
function leavingNothingRunning(command: string): string {
  const endAll = 'kill -- -$$ 2>/dev/null'
  const onceDshIsGone = `(kill -0 $PPID && { while kill -0 $PPID; do sleep 1; done; ${endAll}; }) >/dev/null 2>&1 &`
  // A daemon leaves the group, but keeps its environment. Only Linux shows that.
  const mark = `CONTROL_ROOM_COMMAND=${randomUUID()}`
  const endDaemons = `for p in $(grep -lsz '^${mark}$' /proc/[0-9]*/environ); do p=\${p#/proc/}; kill \${p%/*} 2>/dev/null; done`
  const ending = process.platform === 'linux' ? `${endDaemons}; ${endAll}` : endAll
  return `${onceDshIsGone} ${mark} bash -c ${forBash(command)}; status=$?; trap '' TERM; ${ending}; exit $status`
}

/** A check of several lines fails when any line does, as a step of CI would. */
function strictly(command: string): string {
  if (!command.includes('\n')) return command
  if (SHELL_TOOL === 'bash') return `set -e; ${command}`
  // Before 7.4, PowerShell goes on after a program has failed, and the check could pass.
  const refuseOld = "if ($PSVersionTable.PSVersion -lt '7.4') { throw 'A check of several lines needs PowerShell 7.4' }"
  return `$ErrorActionPreference='Stop'; $PSNativeCommandUseErrorActionPreference=$true; ${refuseOld}; ${command}`
}

/** A leading `%TEMP%` is the folder that the sandbox has made for the command. */
function inPowerShell(value: string): string {
  const rest = value.replace(/^%TEMP%/, '')
  return (rest === value ? '' : '$env:TEMP+') + forPowerShell(rest)
}
