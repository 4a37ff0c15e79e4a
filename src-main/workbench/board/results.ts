// The artifacts and long results of all runs. They are read once, and then followed.
import type { ApiInput } from '#shared/api/api.ts'
import type { Paged, ResultRow } from '#shared/api/board.ts'
import { artifactsOf } from '#shared/run/artifacts.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { RunBook } from '../../runs/run-book.ts'
import type { Database } from '../../store/database.ts'
import { matcher } from './listing.ts'

type Source = Pick<Run, 'id' | 'goal' | 'workspace' | 'tasks'>

/** The pattern only spares parsing the tasks that cannot have any. */
const TASKS_WITH_RESULTS = `
  SELECT runs.id, summary ->> 'goal' AS goal, summary ->> 'workspace' AS workspace, tasks.state AS task
  FROM tasks JOIN runs ON runs.id = tasks.run WHERE instr(tasks.state, '"artifact')`

export function resultLister(database: Database, book: RunBook): (input: ApiInput<'listResults'>) => Paged<ResultRow> {
  let byRun: Map<string, ResultRow[]> | undefined
  book.prependListener('change', ({ after }) => byRun?.set(after.id, resultsOf(after)))
  return ({ workspace, query, most }) => {
    byRun ??= readAll(database)
    const matches = matcher(query, ({ name, goal, member }: ResultRow) => [name, goal, member])
    const all = [...byRun.values()]
      .flat()
      .filter((row) => (workspace ?? row.workspace) === row.workspace && matches(row))
    return { total: all.length, rows: all.toSorted((a, b) => b.at - a.at).slice(0, most) }
  }
}

function readAll(database: Database): Map<string, ResultRow[]> {
  const runs = new Map<string, Source>()
  for (const { task, ...run } of database
    .prepare<[], Omit<Source, 'tasks'> & { task: string }>(TASKS_WITH_RESULTS)
    .all()) {
    const source = runs.get(run.id) ?? { ...run, tasks: [] }
    source.tasks.push(JSON.parse(task) as Task)
    runs.set(run.id, source)
  }
  return new Map([...runs].map(([id, source]) => [id, resultsOf(source)]))
}

function resultsOf({ id: run, goal, workspace, tasks }: Source): ResultRow[] {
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
