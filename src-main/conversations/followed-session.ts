// Follows the log of one session: finds it, waits for it if need be, and reads what is appended.
import fs from 'node:fs'
import path from 'node:path'
import pLimit from 'p-limit'
import type { ConversationMessage } from '#shared/conversation.ts'
import { LogFile } from './log-file.ts'
import { namesIn, newestLog } from './log-names.ts'
import { Transcriber } from './transcriber.ts'

export class FollowedSession {
  readonly #home: string
  readonly #session: string
  readonly #onGrowth: () => void
  readonly #inTurn = pLimit(1)
  readonly #watchers = new Map<string, fs.FSWatcher>()
  #folder?: string
  #reading?: { log: LogFile; transcriber: Transcriber }
  #wasRead = false
  #closed = false

  constructor(home: string, session: string, onGrowth: () => void) {
    this.#home = home
    this.#session = session
    this.#onGrowth = onGrowth
  }

  async read(): Promise<ConversationMessage[]> {
    await this.#inTurn(async () => {
      // Also when a reader gets there before the watcher does, since other readers may be waiting to hear.
      if ((await this.#catchUp()) && this.#wasRead && !this.#closed) this.#onGrowth()
      this.#wasRead = true
    })
    return this.#messages()
  }

  close(): void {
    this.#closed = true
    this.#stopWatching()
  }

  #messages(): ConversationMessage[] {
    return this.#reading?.transcriber.messages ?? []
  }

  /** Says whether there are new messages. Most of what DSH appends is streaming chunks, which make none. */
  async #catchUp(): Promise<boolean> {
    const known = this.#messages().length
    const file = this.#findLog()
    if (!file) return false
    const reading =
      this.#reading?.log.path === file ? this.#reading : { log: new LogFile(file), transcriber: new Transcriber() }
    reading.transcriber.add(await reading.log.readNewLines())
    this.#reading = reading
    return this.#messages().length > known
  }

  #noticeChange(): void {
    if (this.#inTurn.pendingCount > 0) return
    // A fault here comes up again in the next `read`, which has a caller to tell.
    this.read().catch(() => {})
  }

  #findLog(): string | undefined {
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
      if (!this.#closed && !this.#watchers.has(folder)) {
        const watcher = fs.watch(folder, { persistent: false }, () => this.#noticeChange())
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
