// Compares the stored runs and records with their journals, and makes them again from those.
import { isDeepStrictEqual } from 'node:util'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { replay } from '#shared/run/fold.ts'
import { summarize } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import type { Audit, Difference } from '#shared/workbench/deep-dive.ts'
import { isSettled } from '../runs/rules/holdings.ts'
import { keepCopyBefore, storageRefusal } from './backup.ts'
import { type Database, isSound, lockDataFolder, openDatabase, parseOrNothing, unlessDamaged } from './database.ts'
import { RunStore } from './run-store.ts'

type Fault = Pick<Difference, 'fault' | 'fields'>
type Finding = Omit<Difference, 'isMended'> & { mend?: () => void }

/** To `check` changes nothing. */
export function compareWithJournals(database: Database, purpose: 'check' | 'mend'): Audit {
  if (!isSound(database)) throw new Refusal('failure', message('problem.damaged', { path: database.name }))
  const [runs, records] = [compareRuns(database), compareRecords(database)]
  const findings = [...runs, ...records].filter((finding) => finding !== undefined)
  const backup =
    purpose === 'mend' && findings.some(({ mend }) => mend) ? keepCopyBefore('rebuild', database) : undefined
  if (backup) {
    // Each run is a transaction of its own, and what a crash leaves undone is found again.
    for (const finding of runs) finding?.mend?.()
    database.transaction(() => records.forEach((finding) => finding?.mend?.()))()
  }
  const differences = findings.map(({ mend, ...finding }) => ({ ...finding, isMended: Boolean(backup && mend) }))
  return { runs: runs.length, records: records.length, differences, backup }
}

/** Undefined if an engine is running on it. */
export function rebuildFolder(dataFolder: string): Audit | undefined {
  const lock = lockDataFolder(dataFolder)
  if (!lock) return undefined
  using cleanUp = new DisposableStack()
  cleanUp.defer(lock.release)
  try {
    const database = cleanUp.adopt(openDatabase(dataFolder), (opened) => opened.close())
    return compareWithJournals(database, 'mend')
  } catch (error) {
    throw storageRefusal(error, dataFolder) ?? error
  }
}

/** Without the keys that hold `undefined`, which JSON drops. */
const asStored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value

function compareRuns(database: Database): (Finding | undefined)[] {
  const store = new RunStore(database)
  const rows = database
    .prepare<[], { id: string; summary: string | null; settled: number | null; last: number | null }>(
      `SELECT id, summary, settled, (SELECT max(revision) FROM events WHERE run = id) AS last
       FROM (SELECT id FROM runs UNION SELECT run FROM events) LEFT JOIN runs USING (id)`,
    )
    .all()
  const dropOtherTasks = database.prepare(
    'DELETE FROM tasks WHERE run = ? AND id NOT IN (SELECT value FROM json_each(?))',
  )
  return rows.map(({ id, summary, settled, last }) => {
    const stored = unlessDamaged(() => store.load(id))
    const run = unlessDamaged(() => asStored(replay(store.events(id))))
    // A journal that has lost events would take the run back in time.
    if (run?.revision !== last || (stored?.revision ?? 0) > run.revision) return { kind: 'run', id, ...UNPROVEN }
    const derived = { summary: asStored(summarize(run)), settled: isSettled(run) }
    const was = stored && { ...byField(stored), summary: parseOrNothing(summary ?? ''), settled: settled === 1 }
    const fault = summary === null ? faultOf('missing') : compare(was, { ...byField(run), ...derived })
    const mend = (): void => {
      store.commit({ after: run, events: [], ...derived })
      dropOtherTasks.run(id, JSON.stringify(run.tasks.map((task) => task.id)))
    }
    return fault && { kind: 'run', id, ...fault, mend }
  })
}

function byField({ tasks, ...state }: Run): object {
  const each = tasks.map((task): [string, unknown] => [`tasks.${task?.id}`, task])
  return { ...state, tasks: each.map(([name]) => name), ...Object.fromEntries(each) }
}

function compareRecords(database: Database): (Finding | undefined)[] {
  const rows = database
    .prepare<[], { kind: string; id: string; stored: string | null; told: string | null; last: number | null }>(
      `SELECT kind, id, records.value AS stored, told, last
       FROM (SELECT kind, id, value AS told, max(revision) AS last FROM record_journal GROUP BY kind, id)
       FULL JOIN records USING (kind, id)
       WHERE stored NOTNULL OR told NOTNULL
       ORDER BY iif(json_valid(told), told ->> 'createdAt')`,
    )
    .all()
  const put = database.prepare('INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value')
  const drop = database.prepare('DELETE FROM records WHERE kind = ? AND id = ?')
  return rows.map(({ kind, id, stored, told, last }) => {
    const [was, is] = [stored, told].map((json) => parseOrNothing(json ?? '') as { revision?: number } | undefined)
    if (last === null || (told !== null && !is) || (was?.revision ?? 0) > last) return { kind, id, ...UNPROVEN }
    if (!is) return { kind, id, ...faultOf('deleted'), mend: () => drop.run(kind, id) }
    const fault = stored === null ? faultOf('missing') : compare(was, is)
    return fault && { kind, id, ...fault, mend: () => put.run(kind, id, told) }
  })
}

const faultOf = (fault: Fault['fault'], fields: string[] = []): Fault => ({ fault, fields })
const UNPROVEN = faultOf('unproven')

function compare(stored: object | undefined, told: object): Fault | undefined {
  if (!stored) return faultOf('unreadable')
  const [was, is] = [new Map(Object.entries(stored)), new Map(Object.entries(told))]
  const fields = [...new Set([...is.keys(), ...was.keys()])].filter(
    (key) => !isDeepStrictEqual(was.get(key), is.get(key)),
  )
  return fields.length > 0 ? faultOf('changed', fields) : undefined
}
