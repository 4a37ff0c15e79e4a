// The one way into a room's log: each post goes through the admission rules, and is stored with what they said.
import { EventEmitter } from 'node:events'
import { type Message, message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { admit, type Company, companyOf } from '#shared/workbench/room-admission.ts'
import { excerptOf, ROOM_LIMITS, type RoomPost } from '#shared/workbench/rooms.ts'
import type { Records } from '../../store/records.ts'
import { answerKey, type NewPost, type OpenWake, type PostLog } from './post-log.ts'

/** What a member answers when it has nothing to add. */
export const PASS = 'PASS'

interface Saying {
  room: string
  text: string
  replyTo?: number
  key?: string
}

export class Talk extends EventEmitter<{ post: [room: string, post: RoomPost] }> {
  readonly log: PostLog
  readonly records: Records
  readonly now: () => number

  constructor(log: PostLog, records: Records, now: () => number) {
    super()
    this.log = log
    this.records = records
    this.now = now
  }

  company(id: string): Company {
    const room = this.records.get('room', id)
    return companyOf(room, this.records.all('member'), this.records.find('team', room.team ?? ''))
  }

  message(room: string, seq: number): RoomPost {
    const post = this.log.find(room, seq)
    if (post?.kind !== 'message') throw new Refusal('input', message('rooms.problem.noPost'))
    return post
  }

  /** The person's. */
  say({ room, text: typed, replyTo, key }: Saying): RoomPost {
    const ownKey = key && `person ${key}`
    const repeated = ownKey && this.log.withKey(room, ownKey)
    if (repeated) return repeated
    if (this.records.get('room', room).isArchived) throw new Refusal('input', message('rooms.problem.archived'))
    if (typed.length > ROOM_LIMITS.postLength)
      throw new Refusal('input', message('rooms.problem.tooLong', { most: ROOM_LIMITS.postLength }))
    const text = tidy(typed)
    if (!text) throw new Refusal('input', message('records.empty'))
    const earlier = replyTo === undefined ? undefined : this.message(room, replyTo)
    const load = { relays: 0, waiting: this.#waiting(room) }
    const admissions = admit(this.company(room), { text, repliesTo: earlier?.author?.id }, load)
    return this.#append(room, { kind: 'message', text, admissions, replyTo: earlier && quote(earlier) }, ownKey)
  }

  answer(wake: OpenWake, words: string, run?: string): void {
    const { room, post, member } = wake
    const text = tidy(words)
    if (text.replace(/[.。]$/, '').toUpperCase() === PASS) return this.#end(wake, { kind: 'pass', run })
    const relayed = this.log.following(room, post.root).flatMap(({ admissions }) => admissions)
    const load = { relays: relayed.filter(({ bar }) => !bar).length, waiting: this.#waiting(room) }
    const admissions = admit(this.company(room), { text, author: member.id }, load)
    this.#end(wake, { kind: 'message', text, admissions, run })
  }

  fail(wake: OpenWake, causes: Message[], run?: string): void {
    this.#end(wake, { kind: 'failure', causes, run })
  }

  #end({ room, post, member }: OpenWake, outcome: Pick<NewPost, 'kind'> & Partial<NewPost>): void {
    const key = answerKey(post.seq, member.id)
    if (this.log.withKey(room, key)) return
    const author = { id: member.id, name: (this.records.find('member', member.id) ?? member).name }
    this.#append(room, { text: '', admissions: [], ...outcome, author, root: post.root, replyTo: quote(post) }, key)
  }

  #waiting(room: string): string[] {
    return this.log.openWakes(room).map(({ member }) => member.id)
  }

  #append(room: string, fields: Omit<NewPost, 'at'>, key?: string): RoomPost {
    const post = this.log.append(room, { ...fields, at: this.now() }, key)
    this.emit('post', room, post)
    return post
  }
}

const tidy = (text: string): string => text.replace(/\r\n?/g, '\n').trim().toWellFormed()

function quote({ seq, author, text }: RoomPost): RoomPost['replyTo'] {
  return { seq, author, excerpt: excerptOf(text) }
}
