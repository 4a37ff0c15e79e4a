// Turns our runs into documents for the index, and sends it those that it lacks.
import { hash } from 'node:crypto'
import fs from 'node:fs/promises'
import { artifactsOf } from '#shared/run/artifacts.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { HandIn, Run, Task } from '#shared/run/run.ts'
import type { RunBook } from '../runs/run-book.ts'
import type { Indexer } from './indexer.ts'
import type { WorkDocument } from './work-store.ts'

/** The stamp of a run that can no longer change, and so need not be loaded. */
const FINAL = 'final'

type Unread = Omit<WorkDocument, 'text'> & { read: () => string | Promise<string> }
type WorkIndex = {
  [Call in 'runStamps' | 'documentStamps' | 'putRun' | 'removeRun']: (
    ...input: Parameters<Indexer[Call]>
  ) => ReturnType<Indexer[Call]> | Promise<ReturnType<Indexer[Call]>>
}

export async function indexRuns(book: RunBook, index: WorkIndex): Promise<void> {
  const stamps = await index.runStamps()
  const ids = new Set(book.store.summaries().map(({ id }) => id))
  for (const id of stamps.keys()) if (!ids.has(id)) await index.removeRun(id)
  for (const id of ids) {
    if (stamps.get(id) === FINAL) continue
    const run = book.get(id)
    const stamp = run.phase === 'delivered' || run.phase === 'discarded' ? FINAL : String(run.revision)
    if (stamps.get(id) === stamp) continue
    const unmatched = new Set(await index.documentStamps(id))
    const added: WorkDocument[] = []
    for (const { read, ...document } of documentsOf(run, book))
      if (!unmatched.delete(document.stamp)) added.push({ ...document, text: await read() })
    const lanes = new Set(run.tasks.flatMap(attemptsOf).flatMap(({ seat }) => seat?.lane ?? []))
    const { goal, workspace } = run
    await index.putRun({ id, stamp, goal, workspace, lanes: [...lanes], added, removed: [...unmatched] })
  }
}

function documentsOf(run: Run, { store }: RunBook): Unread[] {
  const named = artifactsOf(run).map(({ id, name, task, at }): Unread => {
    const read = (): string => `${name}\n${store.output(id) ?? ''}`
    return { kind: 'artifact', task, artifact: name, title: name, at, stamp: id, read }
  })
  return [...run.tasks.flatMap((task) => [taskDocument(run, task), ...longResults(task)]), ...named]
}

const handInsOf = (task: Task): HandIn[] => attemptsOf(task).flatMap(({ handIns }) => handIns)

function taskDocument(run: Run, task: Task): Unread {
  const { id, title, description, objective, acceptance, inScope, outOfScope, verify } = task
  const results = handInsOf(task).flatMap(({ submission: { summary, findings = [] } }) => [
    summary,
    ...findings.flatMap(({ file, problem, requiredFix }) => [file, problem, requiredFix]),
  ])
  const text = [`${id}: ${title}`, description, objective, acceptance, inScope, outOfScope, verify, results]
    .flat()
    .filter(Boolean)
    .join('\n')
  const at = handInsOf(task).at(-1)?.at ?? task.attempt?.startedAt ?? run.createdAt
  return { kind: 'task', task: id, artifact: null, title, at, stamp: hash('sha1', at + text), read: () => text }
}

function longResults(task: Task): Unread[] {
  const { id, title } = task
  return handInsOf(task).flatMap(({ artifact, at, submission }) => {
    if (!artifact) return []
    // If someone has deleted the file, its preview is all that is left.
    const read = (): Promise<string> => fs.readFile(artifact.file, 'utf8').catch(() => submission.summary)
    return { kind: 'artifact', task: id, artifact: null, title, at, stamp: artifact.file + title, read }
  })
}
