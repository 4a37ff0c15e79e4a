// The artifacts and long results of all runs.
import type { ApiInput } from '#shared/api/api.ts'
import type { Paged, ResultRow } from '#shared/api/board.ts'
import { artifactsOf } from '#shared/run/artifacts.ts'
import type { Run } from '#shared/run/run.ts'
import { matcher } from './listing.ts'

export function listResults(all: ResultRow[], { workspace, query, most }: ApiInput<'listResults'>): Paged<ResultRow> {
  const matches = matcher(query, ({ name, goal, member }: ResultRow) => [name, goal, member])
  const found = all.filter((row) => (workspace ?? row.workspace) === row.workspace && matches(row))
  return { total: found.length, rows: found.toSorted((a, b) => b.at - a.at).slice(0, most) }
}

export function resultsOf({ id: run, goal, workspace, tasks }: Run): ResultRow[] {
  const documents = artifactsOf({ tasks }).map(({ task, member, at, length, name, isDraft }): ResultRow => ({
    run,
    goal,
    workspace,
    task,
    member,
    at,
    length,
    name,
    isDraft,
  }))
  const long = tasks.flatMap(({ id: task, title: name, attempt }): ResultRow[] => {
    const last = attempt?.handIns.at(-1)
    if (!attempt || !last?.artifact) return []
    const facts = {
      member: attempt.member,
      at: last.at,
      length: last.artifact.length,
      isDraft: last.result !== 'accepted',
    }
    return [{ run, goal, workspace, task, name, handIn: last.id, ...facts }]
  })
  return [...documents, ...long]
}
