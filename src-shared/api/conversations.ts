// The API's methods for reading conversations.
import * as z from 'zod'
import type { Excerpt, Transcript } from '../conversation.ts'
import { LONGEST_QUERY, type SessionSummary } from '../sessions.ts'
import { id, path } from './fields.ts'

const taskPlace = z.object({ run: id, task: id, attempt: id.optional() })
const sessionPlace = z.object({ session: z.string().min(1).max(1000) })
const range = { from: z.int().optional(), count: z.int().min(0).optional() }

export type TaskPlace = z.output<typeof taskPlace>
export type SessionPlace = z.output<typeof sessionPlace>
export type ConversationPlace = TaskPlace | SessionPlace

export const conversationInputs = {
  /** All of it, unless a range is given. While the conversation grows, `conversation` changes say so. */
  getConversation: taskPlace.extend(range),
  /** Like `getConversation`, for any session of the user's DSH. */
  getSession: sessionPlace.extend(range),
  /** The positions of the messages that hold the text, in the whole conversation. */
  findMessages: z.object({ place: z.union([taskPlace, sessionPlace]), text: z.string().min(1).max(LONGEST_QUERY) }),
  readLog: z.object({ file: path }),
}

export interface ConversationOutputs {
  getConversation: Excerpt
  getSession: Excerpt & { summary?: SessionSummary }
  findMessages: number[]
  readLog: Transcript
}

export type ConversationChange =
  | { type: 'conversation'; run: string; task: string }
  | { type: 'session'; session: string }
