// The API's methods for lasting rooms. The rooms themselves, and subscriptions, are records.
import * as z from 'zod'
import type { RoomPost, Wake } from '../workbench/rooms.ts'
import { id, none } from './fields.ts'

const seq = z.int().min(1)

export const roomInputs = {
  getRoom: z.object({ room: id }),
  /** By room, the `seq` of its last post. */
  listRoomEnds: none,
  listPosts: z.object({ room: id, from: seq, count: seq.max(1000) }),
  /** A repeat under the same `key` gives the post that is there. */
  postToRoom: z.object({ room: id, text: z.string(), replyTo: seq.optional(), key: id.max(100).optional() }),
  /** Gives the card's id. A repeat gives the same card. */
  makeTaskOfPost: z.object({ room: id, seq }),
  /** Of every room, oldest first. */
  listWakes: none,
  /** Lifts the throttle from the wakes that wait now, and gives how many it was holding. */
  flushWakes: none,
  cancelWake: z.object({ room: id, seq, member: id }),
}

export interface RoomView {
  /** The last page. */
  latest: RoomPost[]
  wakes: Wake[]
  /** The posts that have become cards. */
  onBoard: number[]
}

export interface RoomOutputs {
  getRoom: RoomView
  listRoomEnds: Record<string, number>
  listPosts: RoomPost[]
  postToRoom: RoomPost
  makeTaskOfPost: string
  listWakes: Wake[]
  flushWakes: number
  cancelWake: void
}
