// Started from the Dock or a launcher, an app has none of what the person's shell profile sets, such as the way to Node.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

/** Only these are read. A profile also holds API keys, which are none of our business. */
const VARIABLES = ['PATH', 'DSH_HOME', 'DSH_CONTROL_ROOM_HOME']
const SHELL_LIMIT_MS = 5000

/** It blocks, because the answer says which data folder to lock. A shell that fails or hangs changes nothing. */
export function adoptLoginShell(env = process.env, limitMs = SHELL_LIMIT_MS): void {
  const isFromShell = env.DSH_CONTROL_ROOM_NODE || (env.TERM && env.TERM !== 'dumb')
  if (process.platform === 'win32' || isFromShell || !env.SHELL) return
  const { PATH, ...others } = askShell(env.SHELL, env, limitMs)
  const folders = [PATH, env.PATH].flatMap((list) => list?.split(path.delimiter) ?? [])
  env.PATH = [...new Set(folders)].filter(Boolean).join(path.delimiter)
  for (const [name, value] of Object.entries(others)) env[name] ||= value
}

/** The answers go through files: a profile may print anything, or start a program that holds a pipe open. */
function askShell(shell: string, env: NodeJS.ProcessEnv, limitMs: number): Record<string, string> {
  using folder = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'control-room-shell-'))
  // This reads the same in sh, bash, zsh and fish.
  const script = VARIABLES.map((name) => `/usr/bin/env printenv ${name} > "$CONTROL_ROOM_ANSWERS/${name}"`).join('; ')
  spawnSync(shell, ['-i', '-l', '-c', script], {
    env: { ...env, CONTROL_ROOM_ANSWERS: folder.path },
    stdio: 'ignore',
    timeout: limitMs,
    // An interactive shell ignores SIGTERM.
    killSignal: 'SIGKILL',
  })
  const answers = fs
    .readdirSync(folder.path)
    .map((name) => [name, fs.readFileSync(path.join(folder.path, name), 'utf8').trimEnd()] as const)
  return Object.fromEntries(answers.filter(([, value]) => value))
}
