// Reads a repository's manifests for the commands that ready and check it. Nothing here is run until a person approves it.
import fs from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { NO_SETUP, type Setup } from '#shared/setup.ts'

/** The text of a file at the repository's root, or undefined. */
type Read = (name: string) => string | undefined
type Commands = Pick<Setup, 'prepare' | 'checks'>

const manifestSchema = z.object({
  scripts: z.record(z.string(), z.unknown()).default({}),
  packageManager: z.string().default(''),
})

function node(read: Read): Commands | undefined {
  const text = read('package.json')
  if (text === undefined) return undefined
  const { scripts, packageManager } = manifestSchema.catch({ scripts: {}, packageManager: '' }).parse(parseJson(text))
  const has = (...names: string[]): boolean => names.some((name) => read(name) !== undefined)
  const [manager, install] = has('pnpm-lock.yaml')
    ? ['pnpm', 'pnpm install --frozen-lockfile']
    : has('yarn.lock')
      ? ['yarn', has('.yarnrc.yml') ? 'yarn install --immutable' : 'yarn install --frozen-lockfile']
      : has('bun.lock', 'bun.lockb')
        ? ['bun', 'bun install --frozen-lockfile']
        : has('package-lock.json', 'npm-shrinkwrap.json')
          ? ['npm', 'npm ci']
          : packageManager.startsWith('pnpm')
            ? ['pnpm', 'pnpm install --no-lockfile']
            : ['npm', 'npm install --no-package-lock']
  // `npm init` writes a test script that only fails.
  const isReal = (name: string): boolean =>
    typeof scripts[name] === 'string' && !scripts[name].includes('no test specified')
  const commandFor = (name: string): string =>
    manager === 'npm' && name === 'test' ? 'npm test' : `${manager} run ${name}`
  return { prepare: [install], checks: ['lint', 'typecheck', 'test'].filter(isReal).map(commandFor) }
}

function python(read: Read): Commands | undefined {
  const project = read('pyproject.toml')
  const requirements = ['requirements.txt', 'requirements-dev.txt'].filter((name) => read(name) !== undefined)
  const isPackage = /^\[(project|build-system)\]/m.test(project ?? '') || read('setup.py') !== undefined
  if (!isPackage && requirements.length === 0) return undefined

  const declared = [project, read('setup.cfg'), read('pytest.ini'), ...requirements.map(read)].join('\n')
  // A project may configure a tool without depending on it. A lockfile leaves no room to add one.
  const lock = read('uv.lock') ?? read('poetry.lock')
  const tools = ['ruff', 'pytest'].filter((tool) => new RegExp(`\\b${tool}\\b`).test(lock ?? declared))
  const checks = [
    ...(tools.includes('ruff') ? ['ruff check .'] : []),
    tools.includes('pytest') ? 'python -m pytest' : 'python -m unittest discover',
  ]
  // Each of these makes `.venv` in the lane, whose programs come first on PATH there.
  if (lock !== undefined)
    return { prepare: [read('uv.lock') === undefined ? 'poetry install' : 'uv sync --frozen'], checks }
  const extras = /^\[project\.optional-dependencies\]([^]*?)(?=^\[|(?![^]))/m.exec(project ?? '')?.[1] ?? ''
  const extra = ['dev', 'test', 'tests'].find((name) => new RegExp(`^${name}\\s*=`, 'm').test(extras))
  const targets = [
    ...requirements.map((name) => `-r ${name}`),
    ...(isPackage ? [extra ? `-e '.[${extra}]'` : '-e .'] : []),
    ...tools,
  ]
  // On Windows plain `python` would soon be the lane's own, which cannot replace itself.
  const [system, own] =
    process.platform === 'win32' ? ['py -3', '.\\.venv\\Scripts\\python.exe'] : ['python3', '.venv/bin/python']
  return { prepare: [`${system} -m venv .venv`, `${own} -m pip install ${targets.join(' ')}`], checks }
}

function go(read: Read): Commands | undefined {
  return read('go.mod') === undefined
    ? undefined
    : { prepare: ['go mod download'], checks: ['go vet ./...', 'go test ./...'] }
}

function rust(read: Read): Commands | undefined {
  if (read('Cargo.toml') === undefined) return undefined
  return {
    prepare: [read('Cargo.lock') === undefined ? 'cargo fetch' : 'cargo fetch --locked'],
    checks: ['cargo test'],
  }
}

export function suggestSetup(root: string): { suggested: Setup; manifests: string[] } {
  const manifests = new Set<string>()
  const read: Read = (name) => {
    const file = path.join(root, name)
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined
    manifests.add(name)
    return new TextDecoder().decode(fs.readFileSync(file))
  }
  const found = [node, python, go, rust].flatMap((ecosystem) => ecosystem(read) ?? [])
  const suggested = {
    ...NO_SETUP,
    prepare: found.flatMap(({ prepare }) => prepare),
    checks: found.flatMap(({ checks }) => checks),
  }
  return { suggested, manifests: [...manifests] }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // Installing will say what is wrong with it.
    return undefined
  }
}
