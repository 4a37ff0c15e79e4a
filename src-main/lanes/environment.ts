// The variables of every command in a lane, a member's or ours.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { MEMBER_SHELL_VARIABLE } from '#shared/bridge-protocol.ts'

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
}

let cacheFolder: string | undefined

/** The sandbox cannot write to the home folder, where package managers keep their caches. */
export function laneEnvironment(): Record<string, string> {
  const folder = (cacheFolder ??= privateCacheFolder())
  const caches = Object.entries(CACHES).map(([name, below]) => [name, path.join(folder, below)] as const)
  return { ...Object.fromEntries(caches), [MEMBER_SHELL_VARIABLE]: '1' }
}

function privateCacheFolder(): string {
  const user = process.getuid?.()
  const folder = path.join(os.tmpdir(), `control-room-caches-${user ?? 'user'}`)
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  // Anyone may create that name first, and a cache of theirs would feed their code to our installs.
  return user === undefined || fs.lstatSync(folder).uid === user ? folder : fs.mkdtempSync(`${folder}-`)
}
