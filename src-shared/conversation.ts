export type ConversationKind = 'user' | 'context' | 'assistant' | 'reasoning' | 'tool-call' | 'tool-result' | 'notice'

export interface ConversationMessage {
  kind: ConversationKind
  /** For a tool call, its arguments as JSON. */
  text: string
  at?: number
  /** On a tool call and on its result. */
  tool?: { name: string; callId: string; failed?: boolean }
}

export interface Transcript {
  messages: ConversationMessage[]
}
