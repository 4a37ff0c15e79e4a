import os from 'node:os'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import envPaths from 'env-paths'

const SYSTEM_DATA_FOLDER = envPaths('dsh-control-room', { suffix: '' }).data

export function resolveUserPath(typed: string): string {
  return path.resolve(typed.replace(/^~(?=$|[/\\])/, () => os.homedir()))
}

/** Windows looks for a program in the working folder first, and that may be a repository with a `git.exe` in it. */
export function findProgramsOnPathAlone(): void {
  if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1'
}

export function defaultDataFolder(): string {
  return resolveUserPath(process.env.DSH_CONTROL_ROOM_HOME || SYSTEM_DATA_FOLDER)
}

/** Many tools refuse files below a hidden folder such as `.local`, so a project's own tests would fail there. */
export function lanesFolderOf(dataFolder: string): string {
  const isOurChoice = !process.env.DSH_CONTROL_ROOM_HOME && dataFolder === defaultDataFolder()
  return isOurChoice && dataFolder.includes(`${path.sep}.`)
    ? path.join(os.homedir(), 'dsh-control-room-lanes')
    : path.join(dataFolder, 'lanes')
}

export function resourcePath(relative: string): string {
  return fileURLToPath(import.meta.resolve(`#resources/${relative}`))
}

export function builtPath(relative: string): string {
  return fileURLToPath(import.meta.resolve(`#out/${relative}`))
}
