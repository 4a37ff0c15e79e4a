// The user's settings and their list of workspaces.
import path from 'node:path'
import type { Workspace } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type Settings, settingsSchema } from '#shared/settings.ts'
import type { Setup } from '#shared/setup.ts'
import type { Database } from './database.ts'

export class Preferences {
  readonly #database: Database
  #settings: Settings

  constructor(database: Database) {
    this.#database = database
    const rows = database.prepare<[], { key: string; value: string }>('SELECT key, value FROM settings').all()
    this.#settings = settingsSchema.parse(Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)])))
  }

  get settings(): Settings {
    return this.#settings
  }

  /** The settings as they would be. Throws a `Refusal` that names each bad value. */
  preview(changes: Record<string, unknown>): Settings {
    const { data, error } = settingsSchema.strict().safeParse({ ...this.#settings, ...changes })
    if (data) return data
    const problems = error.issues.map((issue) => ({
      message: message('problem.badSetting', { key: issue.path.join('.'), detail: issue.message }),
    }))
    throw new Refusal('input', problems)
  }

  /** Only what the user has set is stored, so the rest follows the defaults of later releases. */
  save(changes: Record<string, unknown>): void {
    const settings = this.preview(changes)
    const put = this.#database.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)')
    this.#database.transaction(() => {
      for (const [key, value] of Object.entries(settings)) if (key in changes) put.run(key, JSON.stringify(value))
    })()
    this.#settings = settings
  }

  /** Up to when the person has seen what happened. */
  seenAt(): number {
    return this.#database.prepare<[], number>("SELECT at FROM marks WHERE name = 'seen'").pluck().get() ?? 0
  }

  markSeen(at: number): void {
    this.#database.prepare("INSERT OR REPLACE INTO marks VALUES ('seen', ?)").run(Math.max(at, this.seenAt()))
  }

  workspaces(): Workspace[] {
    const rows = this.#database
      .prepare<[], { path: string; setup: string | null }>('SELECT path, setup FROM workspaces ORDER BY rowid')
      .all()
    return rows.map((row) => ({
      ...workspaceAt(row.path),
      setup: row.setup === null ? undefined : (JSON.parse(row.setup) as Setup),
    }))
  }

  setupOf(root: string): Setup | undefined {
    return this.workspaces().find((workspace) => workspace.path === root)?.setup
  }

  saveSetup(root: string, setup: Setup): void {
    this.#database
      .prepare('INSERT INTO workspaces VALUES (?, ?) ON CONFLICT DO UPDATE SET setup = excluded.setup')
      .run(root, JSON.stringify(setup))
  }

  addWorkspace(root: string): void {
    this.#database.prepare('INSERT OR IGNORE INTO workspaces (path) VALUES (?)').run(root)
  }

  removeWorkspace(root: string): void {
    this.#database.prepare('DELETE FROM workspaces WHERE path = ?').run(root)
  }
}

export function workspaceAt(root: string): Workspace {
  return { path: root, name: path.basename(root) }
}
