// The variables of every command in a lane, a member's or ours.
import { hash } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { MEMBER_SHELL_VARIABLE, type ShellEnvironment } from '#shared/bridge-protocol.ts'

const CACHES = {
  npm_config_cache: 'npm',
  pnpm_config_store_dir: 'pnpm',
  YARN_CACHE_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  PIP_CACHE_DIR: 'pip',
  POETRY_CACHE_DIR: 'poetry',
  UV_CACHE_DIR: 'uv',
  GOCACHE: 'go-build',
  GOMODCACHE: 'go-mod',
  CARGO_HOME: 'cargo',
}
/** Below the ports that systems hand out by themselves. Each data folder takes a block of them. */
const PORTS = { first: 20_000, block: 500, blocks: 24 }

let scratch: string | undefined

/** The sandbox cannot write to the home folder, where package managers keep their caches. */
export function laneEnvironment(lane: string, checkout: string): ShellEnvironment {
  // On Windows the sandbox opens only a temporary folder of its own making, which the bridge puts in place of this name.
  const isWindows = process.platform === 'win32'
  const folder = isWindows ? '%TEMP%' : (scratch ??= privateScratchFolder())
  const caches = Object.entries(CACHES).map(([name, below]) => [name, path.join(folder, below)] as const)
  const temporary = isWindows ? folder : path.join(folder, `t${hash('sha256', lane).slice(0, 8)}`)
  const own = startingEnvironment(lane, checkout)
  return { ...own, set: { ...Object.fromEntries(caches), ...own.set, TMPDIR: temporary, [MEMBER_SHELL_VARIABLE]: '1' } }
}

/** What it takes to start the lane's own code on the lane's own port. A person's terminal there gets this too. */
export function startingEnvironment(lane: string, checkout: string): ShellEnvironment {
  const has = (name: string): boolean => fs.existsSync(path.join(lane, name))
  // Without a virtual environment of the lane's, an editable install would import the user's checkout.
  const needsPythonPath = (has('pyproject.toml') || has('setup.py')) && !has('.venv')
  return {
    set: { PORT: String(portOf(lane)), POETRY_VIRTUALENVS_IN_PROJECT: 'true' },
    first: {
      PATH: [path.join(lane, '.venv', process.platform === 'win32' ? 'Scripts' : 'bin')],
      PYTHONPATH: needsPythonPath ? [path.join(lane, 'src'), lane] : [],
    },
    avoid: checkout,
  }
}

/** A lane keeps its port for good, and no two lanes share one. */
function portOf(lane: string): number {
  const pools = path.resolve(lane, '../..')
  const file = path.join(pools, 'ports.txt')
  const known = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean) : []
  const name = path.relative(pools, lane)
  if (!known.includes(name)) fs.appendFileSync(file, `${name}\n`)
  const block = Number.parseInt(hash('sha256', pools).slice(0, 6), 16) % PORTS.blocks
  return PORTS.first + block * PORTS.block + [...known, name].indexOf(name)
}

function privateScratchFolder(): string {
  const user = process.getuid?.()
  const wanted = path.join(os.tmpdir(), `control-room-caches-${user}`)
  fs.mkdirSync(wanted, { recursive: true, mode: 0o700 })
  // Anyone may create that name first, and a cache of theirs would feed their code to our installs.
  const folder = fs.lstatSync(wanted).uid === user ? wanted : fs.mkdtempSync(`${wanted}-`)

  // Cargo keeps its cache and its settings, such as a mirror, in one folder.
  const settings = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'config.toml')
  const link = path.join(folder, CACHES.CARGO_HOME, 'config.toml')
  if (fs.existsSync(settings) && !fs.lstatSync(link, { throwIfNoEntry: false })) {
    fs.mkdirSync(path.dirname(link), { recursive: true })
    fs.symlinkSync(settings, link)
  }
  return folder
}
