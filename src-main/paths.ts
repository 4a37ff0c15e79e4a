import path from 'node:path'
import { fileURLToPath } from 'node:url'
import envPaths from 'env-paths'

/** Holds everything that we store, lanes included. */
export function defaultDataFolder(): string {
  return path.resolve(process.env.DSH_CONTROL_ROOM_HOME || envPaths('dsh-control-room', { suffix: '' }).data)
}

export function resourcePath(relative: string): string {
  return fileURLToPath(import.meta.resolve(`#resources/${relative}`))
}

export function builtPath(relative: string): string {
  return fileURLToPath(import.meta.resolve(`#out/${relative}`))
}
