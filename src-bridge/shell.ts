// DSH's sandboxed shell, for the engine's checks and for a member's commands.
import { randomUUID } from 'node:crypto'
import type { CommandRequest, CommandResult } from '#shared/bridge-protocol.ts'
import { type Host, requireCapabilities, SANDBOX_MODE, SHELL_TOOL, type Tool } from './host.ts'

const OUTPUT_BYTES = 64_000

export async function runCommand(host: Host, request: CommandRequest, signal: AbortSignal): Promise<CommandResult> {
  requireCapabilities(host)
  const { command, cwd, env, timeoutMs } = request
  const spec = host.shell.resolve({
    command: SHELL_TOOL === 'bash' ? `exec 2>&1; ${leavingNothingRunning(strictly(command))}` : command,
    workdir: cwd,
    env,
    signal,
    stdoutMaxBytes: OUTPUT_BYTES,
    sandboxPolicy: { mode: SANDBOX_MODE, workspaceRoot: cwd },
  })
  // `resolve` would cut the limit down to DSH's ten minutes.
  const { exitCode, timedOut, stdout, stderr } = await host.shell.run({ ...spec, timeoutMs })
  return { exitCode, timedOut, output: `${stdout.truncated ? '[…]\n' : ''}${stdout.text}${stderr.text}` }
}

const MEMBER_PARAMETERS = ['command', 'description', 'timeoutMs', 'workdir', 'sandbox_permissions', 'justification']

/**
 * DSH's shell tool with our variables set, which DSH offers no other way to do. It is also without background jobs,
 * which would outlive a hand-in.
 */
export function memberShell(stock: Tool, env: Record<string, string>): Tool {
  const pick = (from: object): Record<string, unknown> =>
    Object.fromEntries(Object.entries(from).filter(([name]) => MEMBER_PARAMETERS.includes(name)))
  const { properties } = stock.parameters as { properties: object }
  const assignments = Object.entries(env).map(([name, value]) => assignment(name, value))
  return {
    ...stock,
    description:
      `Run a ${SHELL_TOOL} command in a fresh shell and return its output; a failure shows as [exit code: N]. ` +
      'It can write only inside your working directory and the temporary folder, and what it leaves running is ended.',
    parameters: { ...stock.parameters, properties: pick(properties) },
    execute(args, execution) {
      if (typeof args.command !== 'string') return stock.execute(args, execution)
      const command =
        assignments.join('') + (SHELL_TOOL === 'bash' ? leavingNothingRunning(args.command) : args.command)
      return stock.execute({ ...pick(args), command }, execution)
    },
  }
}

function assignment(name: string, value: string): string {
  if (SHELL_TOOL === 'pwsh') return `$env:${name}='${value.replaceAll("'", "''")}'; `
  return `export ${name}=${quoted(value)}; `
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
  return `${onceDshIsGone} ${mark} bash -c ${quoted(command)}; status=$?; trap '' TERM; ${ending}; exit $status`
}

/** A check of several lines fails when any line does, as a step of CI would. */
function strictly(command: string): string {
  return command.includes('\n') ? `set -e; ${command}` : command
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`
}
