// What the index holds of DSH's logs. Writes are gathered, since one for each log would take most of the time.
import { MEMBER_SESSION_PREFIX } from '#shared/bridge-protocol.ts'
import type { ConversationKind, ConversationMessage } from '#shared/conversation.ts'
import type { IndexState, SearchHit, SessionSummary } from '#shared/sessions.ts'
import { searchableText } from '../conversations/searchable.ts'
import type { Stretch } from '../conversations/task-part.ts'
import { Corpus, type Entry, type Filter } from './corpus.ts'
import type { IndexFile } from './index-file.ts'
import type { FoundLog } from './scan.ts'
import type { Phrase } from './terms.ts'

/** In characters. A search waits while a batch is written. */
const BATCH_SIZE = 500_000
const LOG_WEIGHT = 2000
const SUMMARY = 'id, title, cwd, parent, updatedAt, fault, damaged, unknown'

export interface IndexedLog extends FoundLog, SessionSummary {
  key: number
  format: number
  /** How far the file has been read, and a hash of the bytes just before there. */
  offset: number
  seal: string
  messages: number
  /** An `Outline`, as JSON. */
  outline: string
}

export class LogStore {
  readonly #file: IndexFile
  readonly #said: Corpus<ConversationKind>
  #batch = { logs: [] as IndexedLog[], entries: [] as Entry<ConversationKind>[], size: 0 }
  #lastKey?: number

  constructor(file: IndexFile) {
    this.#file = file
    this.#said = new Corpus(file, 'said')
  }

  stamps(): Map<string, FoundLog> {
    const logs = this.#file.sql<FoundLog>('SELECT folder, file, size, updatedAt FROM logs').all()
    return new Map(logs.map((log) => [log.folder, log]))
  }

  logIn(folder: string): IndexedLog | undefined {
    return this.#file.sql<IndexedLog>('SELECT * FROM logs WHERE folder = ?').get(folder)
  }

  logOf(session: string): (SessionSummary & { folder: string }) | undefined {
    const newest = `SELECT ${SUMMARY}, folder FROM logs WHERE id = ? ORDER BY updatedAt DESC`
    return this.#file.sql<IndexedLog>(newest).get(session)
  }

  /** Newest first, without the sessions that were readied for a member and have had no task. */
  summaries(): SessionSummary[] {
    const isUnused = `messages = 0 AND fault IS NULL AND id GLOB '${MEMBER_SESSION_PREFIX}*'`
    const listed = `SELECT ${SUMMARY} FROM logs WHERE NOT (${isUnused}) ORDER BY updatedAt DESC`
    return this.#file.sql<SessionSummary>(listed).all()
  }

  faults(): Omit<IndexState, 'pending'> {
    const totals = `SELECT total(fault NOT NULL OR damaged > 0) AS faulty, total(damaged) AS damaged,
                    total(unknown) AS unknown FROM logs`
    return this.#file.sql(totals).get() as IndexState
  }

  nextKey(): number {
    this.#lastKey ??= this.#file.sql<number | null>('SELECT max(key) FROM logs').pluck().get() ?? 0
    return ++this.#lastKey
  }

  put(log: IndexedLog): void {
    this.#batch.logs.push({ ...log })
    this.#grow(LOG_WEIGHT)
  }

  /** They follow the log's `messages`. */
  add({ key, cwd, messages: from, updatedAt }: IndexedLog, messages: ConversationMessage[]): void {
    for (const [index, message] of messages.entries()) {
      const [{ kind, at = updatedAt }, text] = [message, searchableText(message)]
      this.#batch.entries.push({ source: key, position: from + index, kind, folder: cwd, at, text })
      this.#grow(text.length)
    }
  }

  flush(): void {
    const { logs, entries } = this.#batch
    this.#batch = { logs: [], entries: [], size: 0 }
    this.#file.atomically(() => {
      for (const log of logs) this.#write(log)
      this.#said.add(entries)
    })
  }

  /** Stores the log at once, and drops whatever lies beyond its `messages`. */
  rewind(log: IndexedLog): void {
    this.#file.atomically(() => {
      this.#write(log)
      this.#said.cut(log.key, log.messages)
    })
  }

  remove(folder: string): void {
    this.#file.atomically(() => {
      const key = this.#file.sql<number>('DELETE FROM logs WHERE folder = ? RETURNING key').pluck().get(folder)
      if (key !== undefined) this.#said.cut(key)
    })
  }

  search(phrases: Phrase[], filter: Filter<ConversationKind>): { hits: SearchHit[]; hasMore: boolean } {
    const { hits, hasMore } = this.#said.search(phrases, filter)
    const log = this.#file.sql('SELECT id AS session, title FROM logs WHERE key = ?')
    return { hits: hits.map(({ source, ...hit }) => ({ ...(log.get(source) as SearchHit), ...hit })), hasMore }
  }

  positionsHolding({ key }: IndexedLog, text: string, stretch: Stretch): number[] {
    return this.#said.positionsHolding(key, text, stretch)
  }

  #write(log: IndexedLog): void {
    const put = `REPLACE INTO logs VALUES (:key, :folder, :file, :size, :updatedAt, :offset, :seal, :messages, :id,
                 :title, :cwd, :parent, :format, :fault, :damaged, :unknown, :outline)`
    this.#file.sql(put).run(log)
  }

  #grow(size: number): void {
    this.#batch.size += size
    if (this.#batch.size >= BATCH_SIZE) this.flush()
  }
}
