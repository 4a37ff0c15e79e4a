// DSH's sandboxed shell, for the engine's checks and for a member's commands.
import type { CommandRequest, CommandResult } from '#shared/bridge-protocol.ts'
import { type Host, requireCapabilities, SANDBOX_MODE, SHELL_TOOL, type Tool } from './host.ts'

const OUTPUT_BYTES = 64_000

export async function runCommand(host: Host, request: CommandRequest, signal: AbortSignal): Promise<CommandResult> {
  requireCapabilities(host)
  const { command, cwd, env, timeoutMs } = request
  const spec = host.shell.resolve({
    command: SHELL_TOOL === 'bash' ? `exec 2>&1; ${command}` : command,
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

const MEMBER_PARAMETERS = ['command', 'description', 'timeoutMs', 'workdir']

/**
 * DSH's shell tool with our variables set, which DSH offers no other way to do. It is also without background jobs,
 * which would outlive a hand-in, and without the option to leave the sandbox.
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
      'It can write only inside your working directory and the temporary folder, and a denial is final.',
    parameters: { ...stock.parameters, properties: pick(properties) },
    execute(args, execution) {
      const command = typeof args.command === 'string' ? assignments.join('') + args.command : args.command
      return stock.execute({ ...pick(args), command }, execution)
    },
  }
}

function assignment(name: string, value: string): string {
  if (SHELL_TOOL === 'pwsh') return `$env:${name}='${value.replaceAll("'", "''")}'; `
  return `export ${name}='${value.replaceAll("'", `'\\''`)}'; `
}
