// Installs the one version of DSH that the demo and the tests run on.
//
// Each attempt installs into a folder of its own and then publishes that folder's name. So an interrupted attempt is
// never taken for a finished one, and of two processes that install at once the first to finish wins.
import { spawn } from 'node:child_process'
import { hash } from 'node:crypto'
import { addAbortListener, once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import * as z from 'zod'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { endTree, sendSignal } from '../dsh/processes.ts'
import { DSH_SCRIPT } from '../dsh/program.ts'
import { realNode, withNodeFirst } from '../dsh/real-node.ts'
import { replaceFile } from '../dsh/replace-file.ts'

const PINNED_FILES = ['package.json', 'pnpm-workspace.yaml', 'pnpm-lock.yaml']
const INSTALL = 'npx --yes pnpm@11 install --frozen-lockfile --ignore-scripts --store-dir ../../store --reporter ndjson'
const ATTEMPT = /^by-(\d+)-/
/** pnpm says one of these of each package, as soon as it has it. */
const ARRIVED = new Set<unknown>(['fetched', 'found_in_store'])

interface InstallOptions {
  /** `total` is 0 until pnpm has counted. */
  onProgress?: (packages: number, total: number) => void
  signal?: AbortSignal
}

const reportSchema = z.object({
  name: z.string(),
  level: z.string().optional(),
  status: z.string().optional(),
  added: z.number().optional(),
  err: z.object({ message: z.string() }).optional(),
})

/** The path of DSH's script, if it has been installed into `folder`. */
export function findPinnedDsh(folder: string): string | undefined {
  const pointer = pointerIn(folder)
  if (!fs.existsSync(pointer)) return undefined
  const script = path.join(path.dirname(pointer), fs.readFileSync(pointer, 'utf8'), DSH_SCRIPT)
  return fs.existsSync(script) ? fs.realpathSync(script) : undefined
}

/** Gives the path of DSH's script, at once if it is already there. */
export async function installPinnedDsh(folder: string, options: InstallOptions = {}): Promise<string> {
  const installed = findPinnedDsh(folder)
  if (installed) return installed

  const pointer = pointerIn(folder)
  const attempts = path.dirname(pointer)
  fs.mkdirSync(attempts, { recursive: true })
  removeAbandoned(attempts)
  const attempt = fs.mkdtempSync(path.join(attempts, `by-${process.pid}-`))
  try {
    for (const name of PINNED_FILES) fs.writeFileSync(path.join(attempt, name), readPinned(name))
    await runPnpm(attempt, options)
    allowSpawnHelper(attempt)
  } catch (error) {
    fs.rmSync(attempt, { recursive: true, force: true, maxRetries: 3 })
    if (error instanceof Refusal || options.signal?.aborted) throw error
    throw new Refusal('failure', message('dsh.demo.installFailed', { folder, detail: errorText(error) }))
  }

  const rival = findPinnedDsh(folder)
  if (rival) {
    fs.rmSync(attempt, { recursive: true })
    return rival
  }
  replaceFile(pointer, path.basename(attempt))
  return fs.realpathSync(path.join(attempt, DSH_SCRIPT))
}

function readPinned(name: string): Buffer {
  // Not `resourcePath`: this also runs in vitest's global set-up, which has no `import.meta.resolve`.
  return fs.readFileSync(createRequire(import.meta.url).resolve(`#resources/pinned-dsh/${name}`))
}

function pointerIn(folder: string): string {
  return path.join(folder, hash('sha256', readPinned('pnpm-lock.yaml')).slice(0, 12), 'installed')
}

function removeAbandoned(attempts: string): void {
  for (const name of fs.readdirSync(attempts)) {
    const owner = ATTEMPT.exec(name)?.[1]
    if (owner && !sendSignal(Number(owner), 0))
      fs.rmSync(path.join(attempts, name), { recursive: true, force: true, maxRetries: 3 })
  }
}

async function runPnpm(cwd: string, { onProgress, signal }: InstallOptions): Promise<void> {
  onProgress?.(0, 0)
  const env = withNodeFirst(process.env, realNode())
  // Through a shell, because `npx` is a batch file on Windows. In a group of its own, so that all of it can be ended.
  const detached = process.platform !== 'win32'
  const pnpm = spawn(INSTALL, { cwd, env, detached, shell: true, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true })
  using _ = signal && addAbortListener(signal, () => endTree(pnpm))
  const errors: string[] = []
  let packages = 0
  let total = 0
  createInterface(pnpm.stdout).on('line', (line) => {
    const report = parseReport(line)
    if (report?.level === 'error' && report.err) errors.push(report.err.message)
    if (report?.name === 'pnpm:stats') total = report.added ?? total
    if (report?.name === 'pnpm:progress' && ARRIVED.has(report.status))
      onProgress?.(++packages, Math.max(packages, total))
  })
  const [stderr] = await Promise.all([text(pnpm.stderr), once(pnpm, 'close')])
  signal?.throwIfAborted()
  if (pnpm.exitCode !== 0) throw new Error(errors.join('\n') || stderr.trim().slice(-1000))
}

function parseReport(line: string): z.output<typeof reportSchema> | undefined {
  try {
    return reportSchema.parse(JSON.parse(line))
  } catch {
    return undefined
  }
}

/** All that DSH's one needed install script does: on macOS, node-pty's helper is published without its executable bit. */
function allowSpawnHelper(attempt: string): void {
  const helpers = fs.globSync('node_modules/.pnpm/node-pty@*/node_modules/node-pty/prebuilds/*/spawn-helper', {
    cwd: attempt,
  })
  for (const helper of helpers) fs.chmodSync(path.join(attempt, helper), 0o755)
}
