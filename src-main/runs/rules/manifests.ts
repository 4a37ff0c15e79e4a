// Package manifests, and the lockfiles that follow them.

const MANIFESTS_BY_LOCKFILE = new Map(
  Object.entries({
    'package-lock.json': 'package.json',
    'npm-shrinkwrap.json': 'package.json',
    'pnpm-lock.yaml': 'package.json',
    'yarn.lock': 'package.json',
    'bun.lock': 'package.json',
    'bun.lockb': 'package.json',
    'deno.lock': 'deno.json',
    'Cargo.lock': 'Cargo.toml',
    'go.sum': 'go.mod',
    'go.work.sum': 'go.work',
    'poetry.lock': 'pyproject.toml',
    'uv.lock': 'pyproject.toml',
    'pdm.lock': 'pyproject.toml',
    'Pipfile.lock': 'Pipfile',
    'Gemfile.lock': 'Gemfile',
    'composer.lock': 'composer.json',
    'pubspec.lock': 'pubspec.yaml',
    'mix.lock': 'mix.exs',
    'Package.resolved': 'Package.swift',
  }),
)
const PAIRED = new Set([...MANIFESTS_BY_LOCKFILE].flat())
const UNPAIRED =
  /^(requirements.*\.txt|setup\.(py|cfg)|pnpm-workspace\.yaml|pom\.xml|(build|settings)\.gradle(\.kts)?|.*\.csproj)$/

export function splitPath(path: string): { folder: string; name: string } {
  const cut = path.lastIndexOf('/') + 1
  return { folder: path.slice(0, cut), name: path.slice(cut) }
}

export function manifestOfLockfile(name: string): string | undefined {
  return MANIFESTS_BY_LOCKFILE.get(name)
}

export function declaresDependencies(path: string): boolean {
  const { name } = splitPath(path)
  return PAIRED.has(name) || UNPAIRED.test(name)
}
