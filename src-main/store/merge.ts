// Adds to the database what an unpacked export has and it lacks. Nothing that is here is replaced.
import { isDeepStrictEqual } from 'node:util'
import type { Imported } from '#shared/workbench/deep-dive.ts'
import { RECORD_KINDS, type RecordKind, type Stored } from '#shared/workbench/records.ts'
import type { Database } from './database.ts'

export interface Merged {
  runs: string[]
  records: { kind: RecordKind; id: string }[]
  counts: Pick<Imported['added'], 'posts' | 'drafts' | 'workspaces'>
  kept: string[]
}

const KEPT = `
  SELECT 'run ' || id FROM theirs.runs JOIN main.runs AS own USING (id) WHERE id IN (
    SELECT run FROM (SELECT * FROM theirs.events EXCEPT SELECT * FROM main.events))
  UNION ALL SELECT DISTINCT 'posts ' || room FROM (SELECT * FROM theirs.posts EXCEPT SELECT * FROM main.posts)
    WHERE room IN (SELECT room FROM main.posts)
  UNION ALL SELECT 'draft ' || id FROM theirs.drafts AS other JOIN main.drafts AS own USING (id)
    WHERE other.content != own.content
  UNION ALL SELECT 'workspace ' || path FROM theirs.workspaces AS other JOIN main.workspaces AS own USING (path)
    WHERE other.setup != own.setup`

/** All of it or none. `alongside` joins the same transaction. */
export function mergeInto(database: Database, file: string, alongside: () => void): Merged {
  const column = (sql: string): string[] => database.prepare<[], string>(sql).pluck().all()
  const change = (sql: string): number => database.prepare(sql).run().changes
  const copy = (table: string, where = 'true'): number =>
    change(`INSERT OR IGNORE INTO main.${table} SELECT * FROM theirs.${table} WHERE ${where} ORDER BY rowid`)
  database.prepare('ATTACH ? AS theirs').run(file)
  try {
    return database.transaction((): Merged => {
      const kept = column(KEPT)
      change('CREATE TEMP TABLE new_runs AS SELECT id FROM theirs.runs WHERE id NOT IN (SELECT id FROM main.runs)')
      copy('runs')
      for (const table of ['tasks', 'events']) copy(table, 'run IN new_runs')
      const runs = column('SELECT id FROM new_runs')
      change('DROP TABLE new_runs')
      for (const table of ['outputs', 'marks']) copy(table)
      const counts = {
        // A room's posts refer to each other by number, so two logs cannot be woven together.
        posts: copy('posts', 'room NOT IN (SELECT room FROM main.posts)'),
        drafts: copy('drafts'),
        workspaces: copy('workspaces'),
      }
      change(`UPDATE main.workspaces AS own SET setup = (SELECT setup FROM theirs.workspaces WHERE path = own.path)
              WHERE setup ISNULL`)
      const records = mergeRecords(database, kept)
      alongside()
      return { runs, records, counts, kept }
    })()
  } finally {
    database.exec('DETACH theirs')
  }
}

function mergeRecords(database: Database, kept: string[]): Merged['records'] {
  const rows = database
    .prepare<[], { kind: RecordKind; id: string; value: string; here: string | null; last: number | null }>(
      `SELECT kind, id, other.value, own.value AS here,
         (SELECT max(revision) FROM main.record_journal WHERE kind = other.kind AND id = other.id) AS last
       FROM theirs.records AS other LEFT JOIN main.records AS own USING (kind, id)
       WHERE here IS NOT other.value ORDER BY other.rowid`,
    )
    .all()
  database.exec(`INSERT INTO main.record_journal SELECT * FROM theirs.record_journal AS other
    WHERE NOT EXISTS (SELECT 1 FROM main.record_journal WHERE kind = other.kind AND id = other.id) ORDER BY rowid`)
  const put = database.prepare('INSERT OR REPLACE INTO main.records VALUES (?, ?, ?)')
  const note = database.prepare('INSERT INTO main.record_journal VALUES (?, ?, ?, ?, ?)')
  return rows.flatMap(({ kind, id, value, here, last }) => {
    if (here !== null && (!isBlank(kind, here) || isBlank(kind, value))) {
      const isKnown = database.prepare('SELECT 1 FROM main.record_journal WHERE kind = ? AND id = ? AND value = ?')
      if (!isKnown.get(kind, id, value) && !isBlank(kind, value)) kept.push(`${kind} ${id}`)
      return []
    }
    // One that has a past here, as a deleted one has, comes as its next revision.
    const next = last === null ? value : JSON.stringify({ ...(JSON.parse(value) as Stored), revision: last + 1 })
    if (last !== null) note.run(kind, id, last + 1, Date.now(), next)
    put.run(kind, id, next)
    return { kind, id }
  })
}

/** Made by a look at it, as a scratch note is, and never written in. */
function isBlank(kind: RecordKind, json: string): boolean {
  const { id: _id, createdAt: _made, updatedAt: _changed, revision, ...fields } = JSON.parse(json) as Stored
  return revision === 1 && isDeepStrictEqual(fields, RECORD_KINDS[kind].schema.safeParse({}).data)
}
