// A value that is read from files, and read again when they change. While they do not, it costs nothing.
import { dequal } from 'dequal'
import pLimit from 'p-limit'
import type { Message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { FolderWatches } from './folder-watches.ts'

/** One save is often several events. */
const GATHERING_MS = 10
const REST_MS = { least: 100, most: 3000 }
/** Files that never rest take about this share of the time. */
const BUSIEST = 0.2
/** After a quiet spell this much rest is forgone, so that a few saves in a row each show at once. */
const SAVED_REST_MS = 500

interface Reading {
  /** A file or a folder, which need not exist yet. */
  follow: (target: string) => void
  /** The folders in which something happened since the last reading. Empty at the first. */
  changed: ReadonlySet<string>
}

export class Followed<Value> {
  value?: Value
  /** Why the value could not be read, or may fall behind. */
  problems: Message[] = []
  /** Resolves once there is a value or a problem. */
  readonly ready: Promise<void>
  readonly #read: (reading: Reading) => Promise<Value>
  readonly #onChange: () => void
  readonly #inTurn = pLimit(1)
  readonly #watches = new FolderWatches((folder) => this.notice(folder))
  #changed = new Set<string>()
  #timer?: NodeJS.Timeout
  #restsUntil = 0
  #closed = false

  constructor(read: (reading: Reading) => Promise<Value>, onChange: () => void) {
    this.#read = read
    this.#onChange = onChange
    this.ready = this.refresh()
  }

  notice(folder: string): void {
    this.#changed.add(folder)
    this.#timer ??= setTimeout(
      () => {
        this.#timer = undefined
        if (this.#changed.size > 0 && this.#inTurn.pendingCount === 0) void this.refresh()
      },
      Math.max(GATHERING_MS, this.#restsUntil - performance.now()),
    ).unref()
  }

  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#closed) return
      const [targets, changed, start] = [new Set<string>(), this.#changed, performance.now()]
      this.#changed = new Set()
      const { value, problems } = await this.#read({ follow: (target) => targets.add(target), changed }).then(
        (read) => ({ value: read, problems: [] }),
        (error: unknown) => ({
          value: undefined,
          problems: Refusal.from(error).problems.map(({ message }) => message),
        }),
      )
      if (this.#closed) return
      const rest = (performance.now() - start) / BUSIEST
      const restsFrom = Math.min(start, Math.max(this.#restsUntil, start - SAVED_REST_MS))
      this.#restsUntil = restsFrom + Math.min(REST_MS.most, Math.max(REST_MS.least, rest))
      const all = [...problems, ...this.#watches.keepTo(targets)]
      if (dequal([value, all], [this.value, this.problems])) return
      this.value = value
      this.problems = all
      this.#onChange()
    })
  }

  close(): void {
    this.#closed = true
    clearTimeout(this.#timer)
    this.#watches.keepTo([])
  }
}
