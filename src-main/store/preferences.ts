// The user's settings and their list of workspaces.
import path from 'node:path'
import type { Workspace } from '#shared/api/api.ts'
import { parseOrRefuse } from '#shared/api/issues.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { pathText, type PlanPath } from '#shared/plan/fault.ts'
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
    const stored = Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value) as unknown]))
    // Compiling a parser for one use would take longer than the parsing.
    this.#settings = settingsSchema.parse(stored, { jitless: true })
  }

  get settings(): Settings {
    return this.#settings
  }

  /** The settings as they would be. Throws a `Refusal` that names each bad value. */
  preview(changes: Record<string, unknown>): Settings {
    const settings = parseOrRefuse(settingsSchema, { ...this.#settings, ...changes }, unchanged)
    const [unknown] = droppedKeys(changes, settings)
    if (unknown) throw new Refusal('input', unchanged(pathText(unknown), message('value.unknown')))
    return settings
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

const unchanged = (key: string, cause: Message): Message => message('problem.badSetting', { key, cause })

/** The schema passes over keys that it does not know, as it must in stored settings. In a change, they are typing slips. */
function droppedKeys(given: unknown, kept: unknown, at: PlanPath = []): PlanPath[] {
  if (kept === undefined) return given === undefined ? [] : [at]
  if (typeof given !== 'object' || given === null) return []
  return Object.entries(given).flatMap(([key, value]) =>
    droppedKeys(value, (kept as Record<string, unknown>)[key], [...at, Array.isArray(given) ? Number(key) : key]),
  )
}

export function workspaceAt(root: string): Workspace {
  return { path: root, name: path.basename(root) }
}
