// Finds the log of every session in a DSH home.
import fs from 'node:fs'
import path from 'node:path'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { namesIn, newestLog } from '../conversations/log-names.ts'

const SESSIONS_BETWEEN_YIELDS = 100

export interface FoundLog {
  folder: string
  file: string
  size: number
  updatedAt: number
}

export const foldersIn = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name))

/** Those that these sessions' folders hold, newest first. */
export async function logsIn(folders: string[]): Promise<FoundLog[]> {
  const logs: FoundLog[] = []
  for (const [index, folder] of folders.entries()) {
    if (index % SESSIONS_BETWEEN_YIELDS === 0) await yieldToOthers()
    const name = newestLog(namesIn(folder))
    const log = name && describeLog(path.join(folder, name))
    if (log) logs.push(log)
  }
  return logs.toSorted((a, b) => b.updatedAt - a.updatedAt)
}

export function describeLog(file: string): FoundLog | undefined {
  try {
    const stats = fs.statSync(file)
    return stats.isFile() ? { folder: path.dirname(file), file, size: stats.size, updatedAt: stats.mtimeMs } : undefined
  } catch {
    // It was deleted just now, or is a link that leads nowhere.
    return undefined
  }
}
