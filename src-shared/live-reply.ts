// From 0.1.3 DSH logs a reply only once it is whole, so the bridge passes its words on as they are written.

export interface LiveReply {
  /** When its first word came, by the clock of DSH's log. */
  since: number
  text: string
}

export interface ReplyCalls {
  /** `piece` goes on from the first `kept` characters of the session's reply. Null: there is none any more. */
  replying: (session: string, piece: LiveReply | null, kept: number) => void
}
