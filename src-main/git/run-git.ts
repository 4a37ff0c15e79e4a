// The only way to start git.
import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { once } from 'node:events'
import os from 'node:os'
import { text } from 'node:stream/consumers'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type GitResult, GitShells } from './git-shells.ts'
import { startProcess } from './processes.ts'

/** The git dir is always named, because a member can rewrite the `.git` file of its lane. */
export interface Checkout {
  root: string
  gitDir: string
}

export interface GitOptions {
  input?: string
  /** Exit codes, besides 0, that are answers and not failures. */
  answers?: number[]
  env?: Record<string, string>
  /** It runs to its end even if our process group is killed. Half done, it would damage the user's repository. */
  outlivesUs?: boolean
  /** For what the user's own git would do: with their hooks, or with the hooks in this folder. */
  hooks?: true | string
  signal?: AbortSignal
}

export class GitError extends Error {
  constructor(args: readonly string[], code: number, said: string) {
    super(said.trim() || `git ${args[0]} exited with ${code}`)
  }
}

const CONFIG = [
  'core.fsmonitor=false',
  // Git would not look at the files that it has checked out, and a member's edits would be lost.
  'core.ignoreStat=false',
  'core.longpaths=true',
  'core.quotePath=false',
  'core.safecrlf=false',
  'gc.auto=0',
  // What we give git and read from it is UTF-8, whatever the person's own terminal speaks.
  'i18n.commitEncoding=UTF-8',
  'i18n.logOutputEncoding=UTF-8',
  'maintenance.auto=false',
]
const REDIRECTING = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|NAMESPACE|PREFIX|\w+_PATHSPECS)$/
const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name))),
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
}

/** We read git's messages, but a hook's are for the person. */
const IN_ENGLISH = { LC_ALL: 'C' }
const COMMAND_NOT_FOUND = 127
/** Far below what any system allows on a command line. */
const ARGUMENTS_LENGTH = 2000

const shells = new GitShells({ ...ENVIRONMENT, ...IN_ENGLISH })
const noGit = (): Refusal => new Refusal('failure', message('repository.noGit'))

/** A plain folder as `where` leaves git to find the repository, which is right only for the user's own folders. */
function commandLine(where: Checkout | string, args: string[], { hooks = os.devNull }: GitOptions): string[] {
  const place =
    typeof where === 'string'
      ? ['-C', where]
      : ['-C', where.root, `--git-dir=${where.gitDir}`, `--work-tree=${where.root}`]
  const config = hooks === true ? CONFIG : [...CONFIG, `core.hooksPath=${hooks}`]
  return [...config.flatMap((setting) => ['-c', setting]), ...place, ...args]
}

export function startGit(
  where: Checkout | string,
  args: string[],
  options: GitOptions,
): { child: ChildProcessWithoutNullStreams; closed: Promise<number> } {
  const child = startProcess('git', commandLine(where, args, options), {
    env: { ...ENVIRONMENT, ...(options.hooks ? {} : IN_ENGLISH), ...options.env },
    signal: options.signal,
    detached: options.outlivesUs,
    windowsHide: true,
  })
  // Git may exit before it reads its input; the exit code tells why.
  child.stdin.on('error', () => {})
  const closed = once(child, 'close').then(
    () => child.exitCode ?? -1,
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? noGit() : error
    },
  )
  return { child, closed }
}

async function runAlone(where: Checkout | string, args: string[], options: GitOptions): Promise<GitResult> {
  const { child, closed } = startGit(where, args, options)
  child.stdin.end(options.input)
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), closed])
  return { code, stdout, stderr }
}

/** Undefined for a git that needs a process of our own making. */
function runFromShell(where: Checkout | string, args: string[], options: GitOptions): Promise<GitResult> | undefined {
  const { answers: _answers, ...needs } = options
  if (typeof where === 'string' || Object.values(needs).some(Boolean)) return undefined
  const line = commandLine(where, args, options)
  if (!shells.canRun(line)) return undefined
  return shells.run(line).then((result) => {
    if (result?.code === COMMAND_NOT_FOUND) throw noGit()
    return result ?? { code: -1, stdout: '', stderr: '' }
  })
}

export async function runGit(where: Checkout | string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { code, stdout, stderr } = await (runFromShell(where, args, options) ?? runAlone(where, args, options))
  if (code === 0 || options.answers?.includes(code)) return { code, stdout, stderr }
  // A push hook says why it refuses on standard output.
  throw new GitError(args, code, options.hooks ? stdout + stderr : stderr)
}

/** The output, without its last line break. */
export async function git(where: Checkout | string, args: string[], options?: GitOptions): Promise<string> {
  return (await runGit(where, args, options)).stdout.replace(/\n$/, '')
}

/** For a command that takes paths as arguments or on its input. One that needs no input is quicker to start. */
export function gitOnPaths(
  checkout: Checkout,
  args: string[],
  paths: readonly string[],
  env?: GitOptions['env'],
): Promise<string> {
  const input = joinNul(paths)
  return input.length <= ARGUMENTS_LENGTH
    ? git(checkout, [...args, '--', ...paths], { env })
    : git(checkout, [...args, '-z', '--stdin'], { input, env })
}

export function splitNul(output: string): string[] {
  return output.split('\0').filter(Boolean)
}

export function joinNul(paths: readonly string[]): string {
  return paths.map((path) => `${path}\0`).join('')
}
