// Opens a lane in the person's own editor or terminal.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import which from 'which'
import type { ShellEnvironment } from '#shared/bridge-protocol.ts'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import type { Settings } from '#shared/settings.ts'
import { changedVariables } from '#shared/shell-environment.ts'

type Opener = 'editor' | 'terminal'

function commandFor(folder: string, opener: Opener, settings: Settings): string[] | undefined {
  if (opener === 'editor') return settings.editor ? [settings.editor, folder] : undefined
  if (settings.terminal) return [settings.terminal]
  if (process.platform === 'darwin') return ['open', '-a', 'Terminal', folder]
  if (process.platform === 'win32') return ['cmd', '/c', 'start', '', process.env.ComSpec ?? 'cmd']
  return [process.env.TERMINAL || 'x-terminal-emulator']
}

/** With no editor set, the system opens the folder as it sees fit. */
export async function openFolder(
  folder: string,
  opener: Opener,
  settings: Settings,
  environment: ShellEnvironment,
): Promise<void> {
  const [program, ...args] = commandFor(folder, opener, settings) ?? []
  const variables = Object.entries({ ...process.env, ...changedVariables(environment, process.env, path.delimiter) })
  try {
    if (!program) return void (await (await import('open')).default(folder))
    const env = Object.fromEntries(variables.filter(([, value]) => value))
    // Found on our own PATH: the lane's begins in the lane, where a member may have left a program of that name.
    const file = path.resolve(await which(program))
    const options = { cwd: folder, env, stdio: 'ignore' } as const
    // Only a shell runs the likes of `code.cmd`. The folder's name stays out of its line.
    const child = /\.(?:cmd|bat)$/i.test(file)
      ? spawn(`"${file}"${opener === 'editor' ? ' .' : ''}`, { ...options, shell: true, windowsHide: true })
      : spawn(file, args, { ...options, detached: true })
    await once(child, 'spawn')
    child.unref()
  } catch (error) {
    throw new Refusal('failure', message('problem.noProgram', { path: folder, detail: errorText(error) }))
  }
}
