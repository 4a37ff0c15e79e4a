// Texts that can be searched, newest first. Each belongs to a source: a session's log, or a document of a run.
import { hash } from 'node:crypto'
import type { Snippet } from '#shared/sessions.ts'
import type { Stretch } from '../conversations/task-part.ts'
import type { IndexFile } from './index-file.ts'
import { finderOf, quoterOf } from './snippet.ts'
import { type Phrase, termsOf } from './terms.ts'

/** An entry's id is its second and a serial number, so FTS5 gives the newest matches first without sorting them all. */
const IDS_A_SECOND = 2 ** 20
const LAST_SECOND = 2 ** 32
const MOST_HITS = 200
/** Otherwise one long session would hide all the others. */
const MOST_HITS_A_SOURCE = 5
/** FTS5 merges every use of every word with a given beginning before it answers. With more, reading texts is quicker. */
const MOST_USES_TO_MERGE = 30_000
const MOST_TEXTS_TO_READ = 2000
const ANY = 'any'

export interface Entry<Kind> {
  source: number
  position: number
  kind: Kind
  folder: string
  at: number
  text: string
}

export interface Filter<Kind> {
  kinds?: Kind[]
  folders?: string[]
  since?: number
}

interface Found<Kind> {
  hits: (Omit<Entry<Kind>, 'folder' | 'text'> & Snippet)[]
  hasMore: boolean
}

type Row = [id: number, source: number]

export class Corpus<Kind extends string> {
  readonly #file: IndexFile
  readonly #name: string

  constructor(file: IndexFile, name: 'said' | 'work') {
    this.#file = file
    this.#name = name
  }

  /** Call it in a transaction. */
  add(entries: Entry<Kind>[]): void {
    const last = this.#sql<number | null>('SELECT max(id) FROM @entries WHERE id >= ? AND id < ?').pluck()
    const addText = this.#sql('INSERT INTO @texts (text) VALUES (?)')
    const addEntry = this.#sql('INSERT INTO @entries VALUES (?, ?, ?, ?, ?)')
    const addWords = this.#sql('INSERT INTO @words (rowid, terms, tags) VALUES (?, ?, ?)')
    // FTS5 writes a new segment whenever an id is lower than the one before.
    for (const { source, position, kind, folder, at, text } of entries.toSorted((a, b) => a.at - b.at)) {
      const first = firstIdAt(at)
      const id = (last.get(first, first + IDS_A_SECOND) ?? first) + 1
      addEntry.run(id, source, position, kind, addText.run(text).lastInsertRowid)
      addWords.run(BigInt(id), termsOf(text), `${ANY} ${tagOf(kind)} ${tagOf(folder)}`)
    }
  }

  /** Drops the source's entries from that position on. Call it in a transaction. */
  cut(source: number, position = 0): void {
    const rest = 'FROM @entries WHERE source = ? AND position >= ?'
    this.#sql(`DELETE FROM @words WHERE rowid IN (SELECT id ${rest})`).run(source, position)
    this.#sql(`DELETE FROM @texts WHERE id IN (SELECT text ${rest})`).run(source, position)
    this.#sql(`DELETE ${rest}`).run(source, position)
  }

  search(phrases: Phrase[], filter: Filter<Kind>): Found<Kind> {
    if (phrases.length === 0 || filter.kinds?.length === 0 || filter.folders?.length === 0)
      return { hits: [], hasMore: false }
    const common = phrases.filter((phrase) => this.#endsCommonly(phrase))
    const { ids, hasMore } = this.#newest(phrases, filter, common) ?? this.#newest(phrases, filter, []) ?? { ids: [] }
    const quote = quoterOf(phrases)
    const hits = ids.map((id) => {
      const { text, ...entry } = this.#entry(id)
      return { ...entry, at: Math.floor(id / IDS_A_SECOND) * 1000, ...quote(text) }
    })
    return { hits, hasMore: !!hasMore }
  }

  /** Of the source's entries that hold the text anywhere, even inside a word. Only the case of ASCII letters is ignored. */
  positionsHolding(source: number, text: string, { start, end }: Stretch): number[] {
    const holding = this.#sql<number>(
      `SELECT position FROM @entries JOIN @texts ON @texts.id = @entries.text
       WHERE source = ? AND position >= ? AND position < ? AND @texts.text LIKE ? ESCAPE '!' ORDER BY position`,
    )
    return holding.pluck().all(source, start, end, `%${text.replace(/[%_!]/g, '!$&')}%`)
  }

  /** The `common` phrases are looked for in the texts themselves. Undefined if that proves the longer way. */
  #newest(phrases: Phrase[], filter: Filter<Kind>, common: Phrase[]): { ids: number[]; hasMore?: boolean } | undefined {
    const asked = phrases.map((one) => (common.includes(one) ? { words: one.words.slice(0, -1), isOpen: false } : one))
    const rows = this.#sql<Row>(
      `SELECT id, source FROM @words CROSS JOIN @entries ON id = @words.rowid
       WHERE @words MATCH ? AND @words.rowid >= ? ORDER BY @words.rowid DESC`,
    )
    const finders = common.map(finderOf)
    const [ids, counts] = [[] as number[], new Map<number, number>()]
    let [hasMore, textsRead] = [false, 0]
    for (const [id, source] of rows.raw().iterate(matchOf(asked, filter), BigInt(firstIdAt(filter.since ?? 0)))) {
      const count = counts.get(source) ?? 0
      const isFull = count === MOST_HITS_A_SOURCE
      if (isFull && hasMore) continue
      if (finders.length > 0) {
        if (++textsRead > MOST_TEXTS_TO_READ) return undefined
        const { text } = this.#entry(id)
        if (!finders.every((find) => find(text))) continue
      }
      if (ids.length === MOST_HITS) return { ids, hasMore: true }
      if (isFull) hasMore = true
      else {
        counts.set(source, count + 1)
        ids.push(id)
      }
    }
    return { ids, hasMore }
  }

  #endsCommonly({ words, isOpen }: Phrase): boolean {
    const beginning = words.at(-1)?.toLowerCase()
    const beyond = this.#sql('SELECT 1 FROM @uses WHERE term >= ? AND term <= ? LIMIT 1 OFFSET ?')
    return isOpen && beyond.get(beginning, `${beginning}\u{10FFFF}`, MOST_USES_TO_MERGE) !== undefined
  }

  #entry(id: number): Omit<Entry<Kind>, 'folder' | 'at'> {
    return this.#sql(
      `SELECT source, position, kind, @texts.text FROM @entries JOIN @texts ON @texts.id = @entries.text
       WHERE @entries.id = ?`,
    ).get(id) as Entry<Kind>
  }

  /** `@entries` stands for this corpus's table of that name. */
  #sql<Result>(source: string): ReturnType<typeof IndexFile.prototype.sql<Result>> {
    return this.#file.sql<Result>(source.replaceAll('@', `${this.#name}_`))
  }
}

const firstIdAt = (at: number): number => Math.min(Math.max(0, Math.floor(at / 1000)), LAST_SECOND) * IDS_A_SECOND

/** A kind or a folder as one word, so that a filter is part of the match and skips what it leaves out. */
const tagOf = (text: string): string => hash('sha1', text).slice(0, 16)

function matchOf(phrases: Phrase[], { kinds, folders }: Filter<string>): string {
  const terms = phrases.flatMap(({ words, isOpen }) =>
    words.length > 0 ? `terms: "${words.join(' ')}"${isOpen ? '*' : ''}` : [],
  )
  const tags = [kinds, folders].flatMap((any) => (any ? `tags: (${any.map(tagOf).join(' OR ')})` : []))
  return [...terms, ...tags].join(' AND ') || `tags: ${ANY}`
}
