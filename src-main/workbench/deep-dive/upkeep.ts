// Rebuilding, exporting and importing, on a running engine.
import fs from 'node:fs'
import path from 'node:path'
import type { ApiInput } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type Audit, type Exported, type Imported, requireWithinLimit } from '#shared/workbench/deep-dive.ts'
import type { RecordKind } from '#shared/workbench/records.ts'
import type { Engine } from '../../engine/engine.ts'
import { writeExport } from '../../store/export-file.ts'
import { compareWithJournals } from '../../store/rebuild.ts'
import { resolveUserPath } from '../../paths.ts'
import { importData } from './import.ts'
import { rereadInto } from './reread.ts'

const uploadIn = ({ shop }: Engine): string => path.join(shop.dataFolder, 'upload.gz')

export function audit({ database }: Engine): Audit {
  return compareWithJournals(database, 'check')
}

export function rebuild(engine: Engine): Audit {
  const result = compareWithJournals(engine.database, 'mend')
  const mended = result.differences.filter(({ isMended }) => isMended)
  if (mended.length > 0)
    rereadInto(engine, {
      runs: mended.filter(({ kind }) => kind === 'run').map(({ id }) => id),
      records: mended.filter(({ kind }) => kind !== 'run').map(({ kind, id }) => ({ kind: kind as RecordKind, id })),
    })
  return result
}

export async function exportTo(engine: Engine, typed: string): Promise<Exported> {
  const target = resolveUserPath(typed)
  const isFolder = (file: string): boolean => fs.existsSync(file + path.sep)
  // Swedish writes the local time as ISO 8601 does.
  const stamp = new Date().toLocaleString('sv').replace(' ', '-').replaceAll(':', '')
  const file = isFolder(target) ? path.join(target, `dsh-control-room-${stamp}.db.gz`) : target
  if (fs.existsSync(file)) throw new Refusal('input', message('transfer.exists', { file }))
  const folder = /[/\\]$/.test(typed) ? target : path.dirname(file)
  if (!isFolder(folder)) throw new Refusal('input', message('transfer.noFolder', { folder }))
  await withScratch(engine, (scratch) => writeExport(engine.database, file, scratch))
  return { file, bytes: fs.statSync(file).size }
}

/** A part that is sent again takes its own place. */
export function upload(engine: Engine, { offset, base64 }: ApiInput<'uploadExport'>): void {
  const file = uploadIn(engine)
  requireWithinLimit(offset, path.basename(file))
  if (offset === 0) fs.writeFileSync(file, '', { mode: 0o600 })
  fs.truncateSync(file, offset)
  fs.appendFileSync(file, base64, 'base64')
}

export async function importFrom(engine: Engine, source: ApiInput<'importData'>): Promise<Imported> {
  const [file, name] =
    'file' in source ? [resolveUserPath(source.file), source.file] : [uploadIn(engine), source.uploaded]
  try {
    return await withScratch(engine, (scratch) => importData(engine, file, name, scratch))
  } finally {
    if ('uploaded' in source) fs.rmSync(file, { force: true })
  }
}

/** One at a time. It is always the same folder, so what a crash leaves there goes the next time. */
async function withScratch<Result>({ shop }: Engine, work: (scratch: string) => Promise<Result>): Promise<Result> {
  const scratch = path.join(shop.dataFolder, 'transfer')
  const clear = (): void => fs.rmSync(scratch, { recursive: true, force: true })
  clear()
  fs.mkdirSync(scratch)
  return work(scratch).finally(clear)
}
