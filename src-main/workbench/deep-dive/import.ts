// Takes an export into a running engine.
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { required } from '#shared/run/lookup.ts'
import { summarize } from '#shared/run/progress.ts'
import type { Imported } from '#shared/workbench/deep-dive.ts'
import { RECORD_KINDS, type RecordKind } from '#shared/workbench/records.ts'
import { replaceFile } from '../../dsh/replace-file.ts'
import type { Engine } from '../../engine/engine.ts'
import { keepCopyBefore } from '../../store/backup.ts'
import type { Database } from '../../store/database.ts'
import { Drafts } from '../../store/drafts.ts'
import { damagedExport, openExport, USER_FOLDERS } from '../../store/export-file.ts'
import { mergeInto } from '../../store/merge.ts'
import { Preferences } from '../../store/preferences.ts'
import { compareWithJournals } from '../../store/rebuild.ts'
import { Records } from '../../store/records.ts'
import { runIdsIn } from '../../store/run-digests.ts'
import { RunStore } from '../../store/run-store.ts'
import { endWakes, holdRuns, relocate, renameClashes } from './arrivals.ts'
import { rereadInto } from './reread.ts'

/** They belong to a machine, and say which programs the engine starts. */
const LOCAL_SETTINGS = new Set(['dshHome', 'dshProgram', 'editor', 'terminal'])

const column = (database: Database, sql: string): string[] => database.prepare<[], string>(sql).pluck().all()

export async function importData(engine: Engine, file: string, name: string, scratch: string): Promise<Imported> {
  const { database, preferences, records, shop } = engine
  const theirs = await openExport(file, name, scratch)
  try {
    // Rows that were damaged at the export are made again now, since a later rebuild could set a held run going.
    compareWithJournals(theirs, 'mend')
    requireReadable(theirs, name)
    const { held, renamed } = theirs.transaction(() => {
      relocate(theirs, shop.dataFolder)
      endWakes(theirs, database)
      return { held: holdRuns(theirs, shop.book), renamed: renameClashes(theirs, records) }
    })()
    const backup = keepCopyBefore('import', database)
    const settings = sortSettings(theirs, engine)
    using undo = new DisposableStack()
    // Files go first, so that not even a crash leaves a run that names a missing one.
    const files = addFiles(theirs, shop.dataFolder, undo)
    const merged = mergeInto(database, theirs.name, () => preferences.save(settings.added))
    undo.move()
    rereadInto(engine, merged)
    await engine.dshs.followSettings()
    const added = {
      runs: merged.runs.length,
      records: merged.records.length,
      ...merged.counts,
      settings: Object.keys(settings.added).length,
      files: files.added,
    }
    return { added, kept: [...merged.kept, ...settings.kept, ...files.kept], held, renamed, backup }
  } finally {
    theirs.close()
  }
}

/** One row that could not be read would keep the engine from starting. */
function requireReadable(theirs: Database, name: string): void {
  const kinds = column(theirs, 'SELECT DISTINCT kind FROM records')
  if (!kinds.every((kind) => Object.hasOwn(RECORD_KINDS, kind)))
    throw new Refusal('input', message('transfer.newer', { file: name }))
  try {
    const [store, records] = [new RunStore(theirs), new Records(theirs, Date.now)]
    for (const id of runIdsIn(theirs)) summarize(required(store.load(id), id))
    for (const kind of kinds) records.all(kind as RecordKind)
    store.summaries()
    new Drafts(theirs).list()
    new Preferences(theirs).workspaces()
    const stray = column(theirs, 'SELECT path FROM export_files').find((file) => !isUsersFile(file))
    if (stray !== undefined) throw new Error(`unexpected file ${stray}`)
    const unreadable =
      'SELECT run FROM events WHERE NOT json_valid(event) UNION SELECT room FROM posts WHERE NOT json_valid(post)'
    const [log] = column(theirs, unreadable)
    if (log !== undefined) throw new Error(`unreadable log of ${log}`)
  } catch (error) {
    throw damagedExport(name, errorText(error))
  }
}

function isUsersFile(file: string): boolean {
  const [folder = '', ...rest] = file.split(/[/\\]/)
  return USER_FOLDERS.includes(folder) && rest.length > 0 && !rest.includes('..')
}

function sortSettings(theirs: Database, engine: Engine): { added: Record<string, unknown>; kept: string[] } {
  const [chosenThere, chosenHere] = [theirs, engine.database].map((one) => column(one, 'SELECT key FROM settings'))
  const own: Record<string, unknown> = engine.preferences.settings
  const offered = Object.entries(new Preferences(theirs).settings).filter(([key]) => chosenThere?.includes(key))
  const stays = (key: string): boolean => LOCAL_SETTINGS.has(key) || chosenHere?.includes(key) === true
  return {
    added: Object.fromEntries(offered.filter(([key]) => !stays(key))),
    kept: offered
      .filter(([key, value]) => stays(key) && !isDeepStrictEqual(value, own[key]))
      .map(([key]) => `setting ${key}`),
  }
}

function addFiles(theirs: Database, dataFolder: string, undo: DisposableStack): { added: number; kept: string[] } {
  const outcome = { added: 0, kept: [] as string[] }
  const files = theirs.prepare<[], { path: string; content: Buffer }>('SELECT * FROM export_files')
  for (const { path: name, content } of files.iterate()) {
    const file = path.join(dataFolder, name)
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) {
      fs.mkdirSync(path.dirname(file), { recursive: true })
      replaceFile(file, content)
      undo.defer(() => fs.rmSync(file, { force: true }))
      outcome.added++
    } else if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile() || !fs.readFileSync(file).equals(content))
      outcome.kept.push(`file ${name}`)
  }
  return outcome
}
