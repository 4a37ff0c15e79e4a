// Notices new sessions in a DSH home, and changes to the recent ones. The system has too few watches for them all.
import fs from 'node:fs'
import path from 'node:path'
import { foldersIn } from './scan.ts'

export const WATCHED_SESSIONS = 200

export class LogWatcher {
  readonly #home: string
  readonly #onChange: (sessionFolder?: string) => void
  #above: (fs.FSWatcher | undefined)[] = []
  /** Least recently wanted first. */
  readonly #sessions = new Map<string, fs.FSWatcher | undefined>()

  /** `onChange` gets no folder when anything may have changed. */
  constructor(home: string, onChange: (sessionFolder?: string) => void) {
    this.#home = home
    this.#onChange = onChange
  }

  /** Every session's folder. Each level is watched before it is listed, so nothing appears unseen in between. */
  survey(): string[] {
    const sessions = path.join(this.#home, 'sessions')
    const outdated = this.#above
    this.#above = [sessions, this.#home].map((folder) =>
      watch(path.dirname(folder), (name) => name === path.basename(folder) && this.#onChange()),
    )
    this.#above.push(watch(sessions, () => this.#onChange()))
    const folders = foldersIn(sessions).flatMap((project) => {
      this.#above.push(watch(project, (name) => this.#onChange(name ? path.join(project, name) : undefined)))
      return foldersIn(project)
    })
    for (const watcher of outdated) watcher?.close()
    return folders
  }

  /** Anew each time, since another folder may have taken its name. */
  follow(folder: string): void {
    const watcher = watch(folder, () => this.#onChange(folder))
    this.#drop(folder)
    this.#sessions.set(folder, watcher)
    for (const oldest of this.#sessions.keys()) {
      if (this.#sessions.size <= WATCHED_SESSIONS) break
      this.#drop(oldest)
    }
  }

  close(): void {
    for (const watcher of [...this.#above, ...this.#sessions.values()]) watcher?.close()
  }

  #drop(folder: string): void {
    this.#sessions.get(folder)?.close()
    this.#sessions.delete(folder)
  }
}

function watch(folder: string, onChange: (name: string | null) => unknown): fs.FSWatcher | undefined {
  try {
    return fs.watch(folder, { persistent: false }, (_, name) => onChange(name)).on('error', () => {})
  } catch {
    // The folder is not there, or the system is out of watches. The next survey finds what was missed.
    return undefined
  }
}
