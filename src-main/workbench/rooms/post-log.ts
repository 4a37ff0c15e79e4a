// The rooms' logs. Posts are only ever added, and a key is used once in a room, which is all the dedupe there is.
import type { Statement } from 'better-sqlite3'
import type { Admission, RoomPost } from '#shared/workbench/rooms.ts'
import type { Database } from '../../store/database.ts'

/** `open`: the posts that still had an unanswered wake once this one was in, so that finding them takes no scan. */
interface Row {
  post: RoomPost
  open: number[]
}

export type NewPost = Omit<RoomPost, 'seq' | 'root'> & { root?: number }

export interface OpenWake extends Admission {
  room: string
  post: RoomPost
}

/** The key of the post that ends a wake, with an answer or without. */
export const answerKey = (seq: number, member: string): string => `wake ${seq} ${member}`

export class PostLog {
  readonly #database: Database
  /** By condition. */
  readonly #queries = new Map<string, Statement<unknown[], string>>()

  constructor(database: Database) {
    this.#database = database
  }

  append(room: string, fields: NewPost, key?: string): RoomPost {
    const last = this.#last(room)
    const seq = (last?.post.seq ?? 0) + 1
    const post = { ...fields, seq, root: fields.root ?? seq }
    const open = [...this.#postsAt(room, last?.open), post]
      .filter((one) => this.#wakesOf(room, one).some(({ member }) => answerKey(one.seq, member.id) !== key))
      .map((one) => one.seq)
    const row = JSON.stringify({ post, open } satisfies Row)
    this.#database.prepare('INSERT INTO posts VALUES (?, ?, ?, ?)').run(room, seq, key ?? null, row)
    return post
  }

  end(room: string): number {
    const query = 'SELECT max(seq) FROM posts WHERE room = ?'
    return this.#database.prepare<[string], number | null>(query).pluck().get(room) ?? 0
  }

  find(room: string, seq: number): RoomPost | undefined {
    return this.#posts('seq = ?', room, seq)[0]
  }

  withKey(room: string, key: string): RoomPost | undefined {
    return this.#posts('key = ?', room, key)[0]
  }

  page(room: string, from: number, count: number): RoomPost[] {
    return this.#posts('seq >= ? ORDER BY seq LIMIT ?', room, from, count)
  }

  /** Oldest first. */
  lastMessages(room: string, count: number): RoomPost[] {
    return this.#posts("post ->> '$.post.kind' = 'message' ORDER BY seq DESC LIMIT ?", room, count).toReversed()
  }

  /** The members' posts that follow from one of the person's. */
  following(room: string, root: number): RoomPost[] {
    return this.#posts("seq > ? AND post ->> '$.post.root' = ? ORDER BY seq", room, root, root)
  }

  /** Oldest first. */
  openWakes(room: string): OpenWake[] {
    return this.#postsAt(room, this.#last(room)?.open).flatMap((post) => this.#wakesOf(room, post))
  }

  erase(room: string): void {
    this.#database.prepare('DELETE FROM posts WHERE room = ?').run(room)
  }

  #wakesOf(room: string, post: RoomPost): OpenWake[] {
    return post.admissions
      .filter(({ member, bar }) => !bar && !this.withKey(room, answerKey(post.seq, member.id)))
      .map((admission) => ({ ...admission, room, post }))
  }

  #postsAt(room: string, seqs: number[] = []): RoomPost[] {
    return this.#posts('seq IN (SELECT value FROM json_each(?)) ORDER BY seq', room, JSON.stringify(seqs))
  }

  #last(room: string): Row | undefined {
    return this.#rows('true ORDER BY seq DESC LIMIT 1', room)[0]
  }

  #posts(condition: string, room: string, ...values: unknown[]): RoomPost[] {
    return this.#rows(condition, room, ...values).map(({ post }) => post)
  }

  #rows(condition: string, ...values: unknown[]): Row[] {
    const sql = `SELECT post FROM posts WHERE room = ? AND ${condition}`
    const query = this.#queries.get(condition) ?? this.#database.prepare<unknown[], string>(sql).pluck()
    this.#queries.set(condition, query)
    return query.all(...values).map((row) => JSON.parse(row) as Row)
  }
}
