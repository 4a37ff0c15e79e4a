// Every session in the user's DSH, ours or not, as the index knows it.
import type { ConversationKind } from './conversation.ts'

export const LONGEST_QUERY = 1000

/** `torn`: its log ends in bytes that cannot be read. `newer`: it has a format that we do not know. */
export type SessionFault = 'unreadable' | 'torn' | 'newer'

export interface SessionSummary {
  id: string
  title: string
  /** The folder that it ran in. */
  cwd: string
  /** Of a subagent. */
  parent: string | null
  updatedAt: number
  fault: SessionFault | null
}

export interface SessionList {
  /** The newest that have no parent, and all of their subagents. */
  sessions: SessionSummary[]
  hasMore: boolean
  /** How many logs are still to be indexed. */
  pending: number
  /** How many logs have a fault. */
  faulty: number
}

export interface SearchHit {
  session: string
  title: string
  /** The message's index in the session's conversation. */
  position: number
  kind: ConversationKind
  at: number
  snippet: string
  /** Where in the snippet the match starts and ends. */
  match: [start: number, end: number]
}

export interface SearchResult extends Omit<SessionList, 'sessions'> {
  /** Newest first. */
  hits: SearchHit[]
}
