// The commands about the data folder.
import fs from 'node:fs'
import path from 'node:path'
import { describeAudit, describeDifference, describeImport } from '#shared/workbench/upkeep-text.ts'
import { defaultDataFolder, resolveUserPath } from '../paths.ts'
import { EXIT, plain, requirePerson, type Session } from './session.ts'

export async function exportData(session: Session, typed: string): Promise<void> {
  // The engine writes the file, and it is outside a member's sandbox.
  const { engine } = await session.connectAsPerson()
  const to = resolveUserPath(typed) + (/[/\\]$/.test(typed) ? path.sep : '')
  const exported = await engine.call('exportData', { to })
  session.print(exported, () => [plain(session.text.t('transfer.exported', { file: exported.file }))])
}

export async function importData(session: Session, file: string): Promise<void> {
  const { engine } = await session.connectAsPerson()
  const imported = await engine.call('importData', { file: resolveUserPath(file) })
  session.print(imported, () => describeImport(session.text, imported).map(plain))
}

/** Needs no engine, so it works on rows that would keep one from starting. */
export async function rebuild(session: Session): Promise<number> {
  requirePerson()
  const dataFolder = defaultDataFolder()
  fs.mkdirSync(dataFolder, { recursive: true, mode: 0o700 })
  const { rebuildFolder } = await import('../store/rebuild.ts')
  const audit = rebuildFolder(dataFolder) ?? (await (await session.connect()).engine.call('rebuildStorage', {}))
  const differences = audit.differences.map((difference) => `  ${describeDifference(session.text, difference)}`)
  session.print(audit, () => [...describeAudit(session.text, audit), ...differences].map(plain))
  return audit.differences.every(({ isMended }) => isMended) ? EXIT.done : EXIT.failure
}

export async function lanes(session: Session, { clean }: { clean?: boolean }): Promise<number> {
  const { engine } = await session.connectAsPerson()
  const uses = await engine.call(clean ? 'cleanLanes' : 'listLanes', {})
  const { t } = session.text
  const lines = uses.map(({ bytes, state, path, failure = '' }) =>
    `${(bytes / 1e6).toFixed(1).padStart(9)} MB  ${t(`lane.${state}`)}  ${path}  ${plain(failure)}`.trimEnd(),
  )
  session.print({ lanes: uses }, () => (lines.length > 0 ? lines : [t('lane.none')]))
  return uses.some(({ failure }) => failure) ? EXIT.failure : EXIT.done
}

export async function restore(session: Session): Promise<void> {
  requirePerson()
  const { restoreBackup } = await import('../store/backup.ts')
  const restored = restoreBackup(defaultDataFolder())
  session.print(restored, () => [
    session.text.t('cli.restored', { time: new Date(restored.savedAt).toLocaleString(), path: restored.keptAs }),
  ])
}
