// Plans that are being edited and have not been saved.
import type { DraftSummary } from '#shared/api/api.ts'
import type { Database } from './database.ts'

export class Drafts {
  readonly #database: Database

  constructor(database: Database) {
    this.#database = database
  }

  list(): DraftSummary[] {
    const rows = this.#database.prepare<[], string>('SELECT summary FROM drafts ORDER BY rowid').pluck().all()
    return rows.map((summary) => JSON.parse(summary) as DraftSummary)
  }

  get(id: string): (DraftSummary & { content: unknown }) | null {
    const row = this.#database
      .prepare<[string], { summary: string; content: string }>('SELECT * FROM drafts WHERE id = ?')
      .get(id)
    return row ? { ...(JSON.parse(row.summary) as DraftSummary), content: JSON.parse(row.content) as unknown } : null
  }

  put(summary: DraftSummary, content: unknown): void {
    this.#database
      .prepare(
        'INSERT INTO drafts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET summary = excluded.summary, content = excluded.content',
      )
      .run(summary.id, JSON.stringify(summary), JSON.stringify(content ?? null))
  }

  delete(id: string): void {
    this.#database.prepare('DELETE FROM drafts WHERE id = ?').run(id)
  }
}
