// Where DSH keeps its things, and where ours go among them.
import fs from 'node:fs'
import path from 'node:path'
import { BRIDGE_FOLDER } from '#shared/bridge-protocol.ts'
import type { Settings } from '#shared/settings.ts'
import { resolveUserPath } from '../paths.ts'

/** The setting, else `DSH_HOME`, else `~/.dsh`, resolved as DSH resolves it. */
export function dshHomeFor(settings: Settings): string {
  const fromEnvironment = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'
  return resolveUserPath(settings.dshHome || fromEnvironment)
}

export const patchFileIn = (home: string): string => path.join(home, 'cordis.patch.yml')
export const bridgeFolderIn = (home: string): string => path.join(home, BRIDGE_FOLDER)

/** DSH creates a profile when `dsh web`, or the desktop app that is built on it, first runs on a home. */
export function hasRunWeb(home: string): boolean {
  return ['web', 'desktop'].some((profile) => fs.existsSync(path.join(home, 'profiles', profile)))
}
