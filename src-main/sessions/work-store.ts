// What the index holds of our own runs: their tasks and artifacts.
import type { WorkHit } from '#shared/sessions.ts'
import { withoutCodes } from '../conversations/searchable.ts'
import { Corpus, type Filter } from './corpus.ts'
import type { IndexFile } from './index-file.ts'
import type { Phrase } from './terms.ts'

export interface WorkDocument extends Pick<WorkHit, 'kind' | 'task' | 'artifact' | 'title' | 'at'> {
  /** It differs whenever the document does. */
  stamp: string
  text: string
}

export interface RunUpdate {
  id: string
  stamp: string
  goal: string
  workspace: string
  lanes: string[]
  added: WorkDocument[]
  /** By their stamps. */
  removed: string[]
}

export class WorkStore {
  readonly #file: IndexFile
  readonly #work: Corpus<WorkHit['kind']>

  constructor(file: IndexFile) {
    this.#file = file
    this.#work = new Corpus(file, 'work')
  }

  runStamps(): Map<string, string> {
    return new Map(this.#file.sql<[string, string]>('SELECT id, stamp FROM runs').raw().all())
  }

  documentStamps(run: string): string[] {
    return this.#file.sql<string>('SELECT stamp FROM documents WHERE run = ?').pluck().all(run)
  }

  put({ id, stamp, goal, workspace, lanes, added, removed }: RunUpdate): void {
    const insert = this.#file.sql('INSERT INTO documents VALUES (NULL, :run, :stamp, :task, :artifact, :title)')
    this.#file.atomically(() => {
      this.#file.sql('REPLACE INTO runs VALUES (?, ?, ?, ?)').run(id, stamp, goal, workspace)
      for (const lane of lanes) this.#file.sql('REPLACE INTO lanes VALUES (?, ?)').run(lane, workspace)
      this.#drop(id, removed)
      const entries = added.map((document) => {
        const source = Number(insert.run({ ...document, run: id }).lastInsertRowid)
        return { ...document, text: withoutCodes(document.text), source, position: 0, folder: workspace }
      })
      this.#work.add(entries)
    })
  }

  remove(run: string): void {
    this.#file.atomically(() => {
      this.#drop(run, this.documentStamps(run))
      this.#file.sql('DELETE FROM runs WHERE id = ?').run(run)
    })
  }

  /** Where each session and run took place. A member's lane counts as the workspace that it works for. */
  places(): { cwd: string; folder: string }[] {
    const all = `SELECT DISTINCT cwd, coalesce(workspace, cwd) AS folder FROM logs LEFT JOIN lanes ON lane = cwd
                 WHERE cwd != '' UNION SELECT workspace, workspace FROM runs`
    return this.#file.sql<{ cwd: string; folder: string }>(all).all()
  }

  search(phrases: Phrase[], filter: Filter<WorkHit['kind']>): { hits: WorkHit[]; hasMore: boolean } {
    const { hits, hasMore } = this.#work.search(phrases, filter)
    const document = this.#file.sql(
      'SELECT run, goal, task, artifact, title FROM documents JOIN runs ON runs.id = run WHERE key = ?',
    )
    const described = hits.map(({ source, kind, at, snippet, match }) => {
      return { ...(document.get(source) as WorkHit), kind, at, snippet, match }
    })
    return { hits: described, hasMore }
  }

  #drop(run: string, stamps: string[]): void {
    const drop = this.#file.sql<number>('DELETE FROM documents WHERE run = ? AND stamp = ? RETURNING key').pluck()
    for (const key of stamps.flatMap((stamp) => drop.all(run, stamp))) this.#work.cut(key)
  }
}
