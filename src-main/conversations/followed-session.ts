// Follows the log of one session: finds it, waits for it if need be, and reads what is appended.
import fs from 'node:fs'
import path from 'node:path'
import pLimit from 'p-limit'
import type { ConversationMessage } from '#shared/conversation.ts'
import { namesIn, newestLog } from './log-names.ts'
import type { Bookmark } from './outline.ts'
import { PagedLog } from './paged-log.ts'

export type Recall = (file: string) => Bookmark | undefined

export class FollowedSession {
  readonly #home: string
  readonly #session: string
  readonly #onGrowth: () => void
  readonly #recall?: Recall
  readonly #inTurn = pLimit(1)
  readonly #watchers = new Map<string, fs.FSWatcher>()
  #folder?: string
  #log?: PagedLog
  #rewrites = 0
  /** What readers last heard of the log. */
  #announced?: string
  #isCatchingUp = false
  #hasChanged = false
  #isResting = false

  constructor(home: string, session: string, onGrowth: () => void, recall?: Recall) {
    this.#home = home
    this.#session = session
    this.#onGrowth = onGrowth
    this.#recall = recall
  }

  get edition(): string {
    return `${path.basename(this.#log?.path ?? '')}:${this.#rewrites}`
  }

  /** The log, read as far as `needed` messages. The rest is then counted in the background. */
  async read(needed = Infinity): Promise<PagedLog | undefined> {
    await this.#inTurn(() => this.#open())
    const advance = async (): Promise<boolean> => (await this.#log?.advance()) ?? false
    while ((this.#log?.length ?? 0) < needed) {
      if (await this.#inTurn(advance)) continue
      // Also when a reader gets there before the watcher does, since other readers may be waiting to hear.
      this.#announce()
      return this.#log
    }
    if (this.#announced === undefined) this.#countInBackground()
    return this.#log
  }

  /** The end of a long log that has not been counted yet. Listeners hear once it has been. */
  async glimpse(): Promise<ConversationMessage[]> {
    await this.#inTurn(() => this.#open())
    const messages = (await this.#log?.glimpse()) ?? []
    if (messages.length > 0) this.#countInBackground()
    return messages
  }

  /** It watches nothing and keeps little, until it is woken. */
  rest(): void {
    this.#isResting = true
    this.#announced = undefined
    this.#log?.keepOnly(1)
    this.#stopWatching()
  }

  /** It watches again from the next reading. */
  wake(): void {
    this.#isResting = false
  }

  #open(): void {
    const file = this.#findLog()
    if (this.#log && this.#log.path === file && !this.#log.wasRewritten()) return
    if (this.#log) this.#rewrites += 1
    this.#log = file === undefined ? undefined : new PagedLog(file, this.#recall?.(file))
  }

  /** Most of what DSH appends is no news to a reader. */
  #announce(): void {
    const news = JSON.stringify([this.edition, this.#log?.length, this.#log?.skipped, this.#log?.typing?.length])
    if ((this.#announced ?? news) !== news && !this.#isResting) this.#onGrowth()
    this.#announced = news
  }

  #countInBackground(): void {
    this.#announced = ''
    void this.#noticeChange()
  }

  async #noticeChange(): Promise<void> {
    this.#hasChanged = true
    if (this.#isCatchingUp) return
    this.#isCatchingUp = true
    while (this.#hasChanged) {
      this.#hasChanged = false
      // A fault here comes up again in the next `read`, which has a caller to tell.
      await this.read().catch(() => {})
    }
    this.#isCatchingUp = false
  }

  #findLog(): string | undefined {
    if (this.#folder && !fs.existsSync(this.#folder)) {
      this.#stopWatching()
      this.#folder = undefined
    }
    this.#folder ??= this.#findFolder()
    if (!this.#folder) return undefined
    const newest = newestLog(this.#watchAndList(this.#folder))
    return newest && path.join(this.#folder, newest)
  }

  /** DSH files a session under a lossy form of its working directory, so every such folder is a candidate. */
  #findFolder(): string | undefined {
    const sessions = path.join(this.#home, 'sessions')
    const look = (list: (folder: string) => string[]): string | undefined => {
      const projects = list(this.#home).includes('sessions') ? list(sessions) : []
      const project = projects.find((name) => list(path.join(sessions, name)).includes(this.#session))
      return project && path.join(sessions, project, this.#session)
    }
    const folder = look(namesIn) ?? look((candidate) => this.#watchAndList(candidate))
    if (folder) this.#stopWatching()
    return folder
  }

  /** In this order, so that nothing can appear unseen in between. */
  #watchAndList(folder: string): string[] {
    try {
      if (!this.#isResting && !this.#watchers.has(folder)) {
        const watcher = fs.watch(folder, { persistent: false }, () => void this.#noticeChange())
        this.#watchers.set(
          folder,
          watcher.on('error', () => this.#watchers.delete(folder)),
        )
      }
    } catch {
      // The folder is gone, or the system is out of watches. Reading still works.
    }
    return namesIn(folder)
  }

  #stopWatching(): void {
    for (const watcher of this.#watchers.values()) watcher.close()
    this.#watchers.clear()
  }
}
