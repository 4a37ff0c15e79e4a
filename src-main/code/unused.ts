// Repositories are moved and deleted without a word, so an index goes once nobody has opened it for long.
import fs from 'node:fs'
import path from 'node:path'
import { namesIn } from '../conversations/log-names.ts'
import { deleteIndex } from '../sessions/index-file.ts'

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000

/** Notes that the `wanted` indexes in the folder are in use, and deletes the old ones among the rest. */
export function dropUnused(folder: string, wanted: { has: (file: string) => boolean }, now = new Date()): void {
  for (const name of namesIn(folder).filter((one) => one.endsWith('.db'))) {
    const file = path.join(folder, name)
    if (wanted.has(file)) fs.utimesSync(file, now, now)
    else if (now.getTime() - fs.statSync(file).mtimeMs > KEPT_FOR_MS) deleteIndex(file)
  }
}
