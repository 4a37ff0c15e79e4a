// A recent copy of the database, the way back to it, and what to say when storage fails.
import fs from 'node:fs'
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { backUp, type Database, databaseFileIn, lockDataFolder } from './database.ts'

const BACKUP_EVERY_MS = 5 * 60_000

const backupFileIn = (dataFolder: string): string => `${databaseFileIn(dataFolder)}.backup`

export function backedUpAt(dataFolder: string): number | undefined {
  return fs.statSync(backupFileIn(dataFolder), { throwIfNoEntry: false })?.mtimeMs
}

export function msUntilBackupIsDue(dataFolder: string): number {
  // A clock that was set back must not put it off.
  return Math.min(BACKUP_EVERY_MS, (backedUpAt(dataFolder) ?? 0) + BACKUP_EVERY_MS - Date.now())
}

/** A copy that no later backup replaces. Gives its path. */
export function keepCopyBefore(deed: 'import' | 'rebuild', database: Database): string {
  const file = path.join(path.dirname(database.name), `before-${deed}-${Date.now()}.db`)
  backUp(database, file)
  return file
}

/** Copying reads every row, so a damaged database fails here and never replaces a sound backup. */
export function refreshBackup(database: Database, dataFolder: string): void {
  const file = backupFileIn(dataFolder)
  try {
    backUp(database, `${file}.new`)
    fs.renameSync(`${file}.new`, file)
  } finally {
    fs.rmSync(`${file}.new`, { force: true })
  }
}

/** The present database is kept beside it. */
export function restoreBackup(dataFolder: string): { savedAt: number; keptAs: string } {
  const [file, backup] = [databaseFileIn(dataFolder), backupFileIn(dataFolder)]
  if (!fs.existsSync(backup)) throw new Refusal('input', message('problem.noBackup', { path: file }))
  const lock = lockDataFolder(dataFolder)
  if (!lock) throw new Refusal('input', message('problem.engineRunning'))
  try {
    const keptAs = path.join(dataFolder, `replaced-${Date.now()}.db`)
    fs.copyFileSync(backup, `${file}.restoring`)
    for (const part of ['', '-wal', '-shm']) if (fs.existsSync(file + part)) fs.renameSync(file + part, keptAs + part)
    fs.renameSync(`${file}.restoring`, file)
    return { savedAt: fs.statSync(backup).mtimeMs, keptAs }
  } finally {
    lock.release()
  }
}

/** Undefined if the error is not about storage. */
export function storageRefusal(error: unknown, dataFolder: string): Refusal | undefined {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown }
  if (typeof code !== 'string') return cause === undefined ? undefined : storageRefusal(cause, dataFolder)
  if (/^(SQLITE_(FULL|IOERR)|ENOSPC|EDQUOT)/.test(code))
    return new Refusal('failure', message('problem.diskFull', { path: dataFolder }))
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code))
    return new Refusal('failure', message('problem.damaged', { path: databaseFileIn(dataFolder) }))
  return undefined
}
