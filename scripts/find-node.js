import { spawnSync } from 'node:child_process'
import os from 'node:os'
import path from 'node:path'
import { isFit, NODE_MAJOR } from './node-version.js'
import { findOnPath } from './programs.js'

function userCacheFolder() {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || path.join(os.homedir(), 'AppData', 'Local')
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library', 'Caches')
  return process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache')
}

/** Where a fetched Node is kept. Every clone shares it. */
export function fetchedNodeFolder() {
  return path.join(userCacheFolder(), 'dsh-control-room', `node-${NODE_MAJOR}`)
}

/** The path of a fit Node: this one, one fetched earlier, or one on PATH. */
export function findNode() {
  if (isFit(process.version)) return process.execPath
  const fetched = path.join(fetchedNodeFolder(), process.platform === 'win32' ? 'node.exe' : 'bin/node')
  return [fetched, ...findOnPath('node')].find((candidate) => {
    const { stdout } = spawnSync(candidate, ['--version'], { encoding: 'utf8', timeout: 10_000 })
    return isFit(stdout ?? '')
  })
}
