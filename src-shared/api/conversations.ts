// The API's methods for reading conversations.
import * as z from 'zod'
import type { Transcript } from '../conversation.ts'
import type { SessionSummary } from '../sessions.ts'
import { id, path } from './fields.ts'

export const conversationInputs = {
  /** The messages from index `from` on. While the conversation grows, `conversation` changes say so. */
  getConversation: z.object({ run: id, task: id, attempt: id.optional(), from: z.int().min(0).optional() }),
  /** Like `getConversation`, for any session of the user's DSH. */
  getSession: z.object({ session: z.string().min(1).max(1000), from: z.int().min(0).optional() }),
  readLog: z.object({ file: path }),
}

export interface ConversationOutputs {
  getConversation: Transcript
  getSession: Transcript & { summary?: SessionSummary }
  readLog: Transcript
}

export type ConversationChange =
  | { type: 'conversation'; run: string; task: string }
  | { type: 'session'; session: string }
