// Decides which logs to index and when: all of them at first, then those that change, for as long as someone asks.
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import pLimit from 'p-limit'
import { indexLog } from './index-log.ts'
import type { LogStore } from './log-store.ts'
import { LogWatcher, WATCHED_SESSIONS } from './log-watcher.ts'
import { type FoundLog, logsIn } from './scan.ts'

/** DSH writes many times a second while a model answers. */
const GATHERING_MS = 250
/** Only recent logs are watched, so all are looked at again when someone asks after this long. */
const SURVEY_LASTS_MS = 30_000
/** Until the logs have been counted, an empty index must not look complete. */
export const UNCOUNTED = 1

interface Listeners {
  onProgress: () => void
  /** For work that nobody is waiting for. */
  onFailure: (error: unknown) => void
}

export class LogFollower {
  /** How many logs are still to be indexed. */
  pending = UNCOUNTED
  readonly #store: LogStore
  readonly #watcher: LogWatcher
  readonly #listeners: Listeners
  readonly #stopping = new AbortController()
  readonly #inTurn = pLimit(1)
  readonly #changed = new Set<string | undefined>()
  #gathering?: NodeJS.Timeout
  #surveyedAt = -Infinity
  /** Whoever is looking asks again after each change. Otherwise indexing would only take time from the members. */
  #isWanted = true

  constructor(store: LogStore, home: string, listeners: Listeners) {
    this.#store = store
    this.#watcher = new LogWatcher(home, (folder) => this.notice(folder))
    this.#listeners = listeners
  }

  /** Resolves once all that is on disk now has been indexed. */
  catchUp(): Promise<void> {
    this.#changed.add(undefined)
    this.#surveyedAt = Date.now()
    return this.#inTurn(() => this.#indexChanges())
  }

  /** Call it whenever someone asks. */
  keepUp(): void {
    this.#isWanted = true
    if (Date.now() - this.#surveyedAt > SURVEY_LASTS_MS) this.#unawaited(this.catchUp())
    else this.#gather()
  }

  /** That session's folder has changed, or without one, any. */
  notice(folder?: string): void {
    this.#changed.add(folder)
    this.#gather()
  }

  stop(): void {
    this.#stopping.abort()
    this.#watcher.close()
    clearTimeout(this.#gathering)
  }

  #gather(): void {
    if (!this.#isWanted || this.#changed.size === 0) return
    this.#gathering ??= setTimeout(() => {
      this.#gathering = undefined
      if (this.#inTurn.pendingCount === 0) this.#unawaited(this.#inTurn(() => this.#indexChanges()))
    }, GATHERING_MS)
  }

  #unawaited(work: Promise<void>): void {
    work.catch((error: unknown) => this.#stopping.signal.aborted || this.#listeners.onFailure(error))
  }

  async #indexChanges(): Promise<void> {
    const { signal } = this.#stopping
    signal.throwIfAborted()
    const isSurvey = this.#changed.has(undefined)
    const noticed = [...this.#changed].filter((folder) => folder !== undefined)
    this.#changed.clear()
    for (const folder of noticed) this.#watcher.follow(folder)
    const folders = isSurvey ? this.#watcher.survey() : noticed
    const logs = await logsIn(folders)
    signal.throwIfAborted()
    if (isSurvey) this.#followRecent(folders, logs)

    const known = isSurvey ? this.#store.stamps() : new Map(noticed.map((one) => [one, this.#store.logIn(one)]))
    const changed = logs.filter(({ folder, file, size, updatedAt }) => {
      const stamp = known.get(folder)
      known.delete(folder)
      return stamp?.file !== file || stamp.size !== size || stamp.updatedAt !== updatedAt
    })
    if (this.pending + changed.length + known.size === 0) return
    this.pending = changed.length
    for (const gone of known.keys()) {
      this.#store.remove(gone)
      await yieldToOthers(undefined, { signal })
    }
    for (const log of changed) {
      await indexLog(this.#store, log, signal)
      this.pending--
      this.#listeners.onProgress()
    }
    this.#store.flush()
    this.#isWanted = false
    this.#listeners.onProgress()
  }

  /** A folder without a log is about to get one. Each is looked at once more, as it may have changed before its watch began. */
  #followRecent(folders: string[], logs: FoundLog[]): void {
    const logged = logs.map(({ folder }) => folder)
    const recent = [...logged.toReversed(), ...new Set(folders).difference(new Set(logged))]
    for (const folder of recent.slice(-WATCHED_SESSIONS)) this.notice(folder)
  }
}
