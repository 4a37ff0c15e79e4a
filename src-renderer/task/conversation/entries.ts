// Folds a conversation's messages into the entries that a person reads.
import type { ConversationMessage } from '#shared/conversation.ts'
import type { HandIn } from '#shared/run/run.ts'

const HAND_IN_TOOL = 'task_submit'

/** A tool call with its result, or what comes between calls: thinking, and context that DSH adds. */
export interface Step {
  key: string
  message: ConversationMessage
  result?: ConversationMessage
}

export type Entry = { key: string } & (
  | { kind: 'assignment' | 'user' | 'assistant' | 'notice'; text: string }
  | { kind: 'steps'; steps: Step[] }
  /** `index` is among the attempt's hand-ins. */
  | { kind: 'hand-in'; index: number }
)

/** Keys stay the same as the conversation grows. */
export function entriesOf(
  messages: readonly ConversationMessage[],
  handIns: readonly Pick<HandIn, 'byPerson'>[],
): Entry[] {
  const entries: Entry[] = []
  const results = resultsByCall(messages)
  let isAssigned = false
  let shown = 0
  const addHandInsBefore = (end: number): void => {
    for (; shown < end; shown++) entries.push({ key: `hand-in ${shown}`, kind: 'hand-in', index: shown })
  }
  // A person's hand-in has no call in the conversation, so it shows before the member's next one.
  const byMember = handIns.flatMap(({ byPerson }, index) => (byPerson ? [] : index))

  for (const [index, message] of messages.entries()) {
    const { kind, text, tool } = message
    const key = String(index)
    const result = results.get(message)
    if (kind === 'tool-result' || (kind !== 'tool-call' && text.trim() === '')) continue
    // A hand-in that DSH itself turned down was malformed, and never reached the engine.
    const isHandIn = kind === 'tool-call' && tool?.name === HAND_IN_TOOL && !result?.tool?.failed
    const handIn = isHandIn ? byMember.shift() : undefined
    if (handIn !== undefined) addHandInsBefore(handIn + 1)
    else if (kind === 'tool-call' || kind === 'reasoning' || kind === 'context') {
      const last = entries.at(-1)
      if (last?.kind === 'steps') last.steps.push({ key, message, result })
      else entries.push({ key: `steps ${key}`, kind: 'steps', steps: [{ key, message, result }] })
    } else {
      entries.push({ key, kind: kind === 'user' && !isAssigned ? 'assignment' : kind, text })
      isAssigned ||= kind === 'user'
    }
  }
  // The engine hears of a hand-in before DSH has written it to the log.
  addHandInsBefore(handIns.length)
  return entries
}

export interface Sought {
  position: number
  message?: ConversationMessage
}

/** The key of a message's row, after that of the row which it is folded into. */
export function keysTo(entries: readonly Entry[], { position, message }: Sought): string[] {
  const key = String(position)
  for (const entry of entries) {
    if (entry.key === key) return [key]
    const step =
      entry.kind === 'steps' && entry.steps.find((one) => one.key === key || (message && one.result === message))
    if (step) return [entry.key, step.key]
  }
  // A hand-in's call shows as its card, which follows the last row before it.
  const before = entries.findLast((entry) => Number(entry.key.replace('steps ', '')) < position)
  return before ? [before.key] : []
}

/** Some providers use a call's id again in a later turn, so a result belongs to the latest call with its id. */
function resultsByCall(messages: readonly ConversationMessage[]): Map<ConversationMessage, ConversationMessage> {
  const calls = new Map<string | undefined, ConversationMessage>()
  const results = new Map<ConversationMessage, ConversationMessage>()
  for (const message of messages) {
    if (message.kind === 'tool-call') calls.set(message.tool?.callId, message)
    const call = message.kind === 'tool-result' && calls.get(message.tool?.callId)
    if (call) results.set(call, message)
  }
  return results
}
