export type ConversationKind = 'user' | 'context' | 'assistant' | 'reasoning' | 'tool-call' | 'tool-result' | 'notice'

export interface ConversationMessage {
  kind: ConversationKind
  /** For a tool call, its arguments as JSON. */
  text: string
  at?: number
  /** On a tool call and on its result. */
  tool?: { name: string; callId: string; failed?: boolean }
  /** What a model call used, on its reply or else on its first tool call. `input` excludes `cached`. */
  tokens?: { input: number; cached: number; output: number }
  /** What a notice's English text says, for other languages. */
  notice?: Notice
}

export interface Notice {
  cause: 'compaction' | 'error' | 'aborted' | 'interrupted' | 'max-tokens' | 'blocked' | 'ended'
  detail?: string
}

/** How much of a log was passed over: events of a type or shape that we do not know, and unreadable frames or lines. */
export interface Skipped {
  unknown: number
  damaged: number
}

export interface Transcript {
  messages: ConversationMessage[]
  skipped: Skipped
  /** Its log has a format that is newer than any we know. */
  isNewer: boolean
}

export interface ExcerptRange {
  /** A message's position. A negative one counts from the end. */
  from?: number
  count?: number
}

export interface Excerpt extends Transcript {
  /** The position of the first message. */
  from: number
  hasLater: boolean
  /** The reply that is being written, if it comes next. */
  typing?: string
  /**
   * Changes when the log is written anew, which voids all positions. Null for a glimpse of the end of a long log that
   * is still being counted: its positions mean nothing, and a change follows once it is counted.
   */
  edition: string | null
}
