// Every session in the user's DSH, ours or not, as the index knows it.
import type { ConversationKind, Skipped } from './conversation.ts'

export const LONGEST_QUERY = 1000

/** `torn`: its log ends in bytes that cannot be read. `newer`: it has a format that we do not know. */
type SessionFault = 'unreadable' | 'torn' | 'newer'

export interface SessionSummary extends Skipped {
  id: string
  title: string
  /** The folder that it ran in. */
  cwd: string
  /** Of a subagent. */
  parent: string | null
  updatedAt: number
  fault: SessionFault | null
}

/** What was skipped is the sum over all logs. */
export interface IndexState extends Skipped {
  /** How many logs are still to be indexed. */
  pending: number
  /** How many logs have a fault or damage. */
  faulty: number
}

export interface SessionList extends IndexState {
  /** The families that were last active: sessions that have no parent, and all of their subagents. */
  sessions: SessionSummary[]
  hasMore: boolean
  /** The sessions whose agent is in a turn. Absent when DSH is not connected, since nobody then knows. */
  running?: string[]
}

/** `prose`: only the prompts and replies of conversations. */
export const SEARCH_SCOPES = ['everything', 'conversations', 'prose', 'tasks', 'artifacts'] as const
export type SearchScope = (typeof SEARCH_SCOPES)[number]

export interface SearchQuery {
  text: string
  scope?: SearchScope
  /** Only what ran in this folder, or below it. */
  folder?: string
  since?: number
}

export const daysAgo = (days: number): number => Date.now() - days * 86_400_000

export interface Snippet {
  snippet: string
  /** Where in the snippet the match starts and ends. */
  match: [start: number, end: number]
}

export interface SearchHit extends Snippet {
  session: string
  title: string
  /** The message's index in the session's conversation. */
  position: number
  kind: ConversationKind
  at: number
}

/** In a run of ours. */
export interface WorkHit extends Snippet {
  kind: 'task' | 'artifact'
  run: string
  goal: string
  task: string
  /** Its name, unless it is a task's long result. */
  artifact: string | null
  title: string
  at: number
}

export interface SearchResult extends IndexState {
  /** Both newest first. */
  hits: SearchHit[]
  work: WorkHit[]
  hasMore: boolean
  /** Every folder that there is something to search in. */
  folders: string[]
}
