// Rooms that last, in which the person and lasting members talk.
import * as z from 'zod'
import type { Message } from '../i18n/message.ts'

export const ROOM_LIMITS = {
  postLength: 50_000,
  page: 50,
  members: 32,
  /** Unanswered wakes of one member in one room. */
  backlog: 50,
  /** Between two wakes of one member. */
  throttleMs: 5000,
  roomsPerCard: 10,
  contextPosts: 20,
  contextPostLength: 2000,
} as const

export const LISTENERS = ['nobody', 'lead', 'everyone'] as const

const id = z.string().min(1).max(5000)

const roomSchema = z.object({
  name: z.string().trim().min(1).max(120),
  /** Shown above the posts, and told to each member who is woken. */
  notice: z.string().trim().max(2000).default(''),
  /** The repository that its members may read. */
  workspace: z.string().min(1).max(4096).optional(),
  /** Whoever is in this team is in the room, besides `members`. */
  team: id.optional(),
  members: z.array(id).max(ROOM_LIMITS.members).default([]),
  /** Who is woken when the person addresses nobody. */
  listener: z.enum(LISTENERS).default('nobody'),
  /** Members may wake each other. */
  allowsRelays: z.boolean().default(true),
  isArchived: z.boolean().default(false),
})

const subscriptionSchema = z.object({ card: id, room: id })

export const roomKinds = {
  room: { schema: roomSchema, editable: roomSchema.keyof().options },
  subscription: { schema: subscriptionSchema, editable: subscriptionSchema.keyof().options },
}

/** A lasting member, under the name that it had at the time. */
export interface Speaker {
  id: string
  name: string
}

export type WakeReason = 'mentioned' | 'replied' | 'listening'
export type Bar = 'retired' | 'outsider' | 'relays-off' | 'relay-cap' | 'backlog'

/** What the admission rules said of one member whom a post addressed. No `bar`: it is woken. */
export interface Admission {
  member: Speaker
  reason: WakeReason
  bar?: Bar
}

export interface RoomPost {
  /** From 1, with no gaps. */
  seq: number
  at: number
  /** `pass`: its author had nothing to add. `failure`: its author gave no answer, for these `causes`. */
  kind: 'message' | 'pass' | 'failure'
  text: string
  causes?: Message[]
  /** Absent on the person's. */
  author?: Speaker
  replyTo?: { seq: number; author?: Speaker; excerpt: string }
  /** The person's post that it follows from, by however many relays. */
  root: number
  admissions: Admission[]
  /** The errand that it came from. */
  run?: string
}

/**
 * Before its errand: `earlier` (the member has yet to answer an earlier post), `repository` (the room has none), `app`
 * (nothing that may call a model is open), `throttled`, `starting`. With one: `slot` (too many members are at work),
 * `answering`, `paused`, `gate`. `dsh`, which is away, holds up both.
 */
export type WakeState =
  | 'earlier'
  | 'repository'
  | 'app'
  | 'dsh'
  | 'throttled'
  | 'starting'
  | 'slot'
  | 'answering'
  | 'paused'
  | 'gate'

/** An admitted post that its member has not answered. `rooms.wake.<state>` says where it stands, given a `name`. */
export interface Wake {
  room: string
  seq: number
  at: number
  member: Speaker
  reason: WakeReason
  state: WakeState
  run?: string
}

/** The id of the one card that a post can become. */
export const cardIdOf = (room: string, seq: number | ''): string => `room:${room}:${seq}`

const EXCERPT_LENGTH = 120

/** The start of a post on one line, without the commonest marks of Markdown. */
export function excerptOf(text: string): string {
  const line = text
    .slice(0, 10 * EXCERPT_LENGTH)
    .replace(/^#+ |\*\*|`/gm, '')
    .replace(/\s+/g, ' ')
    .trim()
  return line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : line || '…'
}
