// Folds a conversation's messages into the entries that a person reads.
import type { ConversationMessage, Excerpt } from '#shared/conversation.ts'
import type { Gate } from '#shared/run/gate.ts'
import type { HandIn } from '#shared/run/run.ts'

const PROPOSAL_TOOL = 'plan_propose'
const HAND_IN_TOOLS = new Set<string | undefined>(['task_submit', PROPOSAL_TOOL])

interface Placed {
  /** Stays the same as the conversation grows. */
  key: string
  /** Of its first message, or of the one that it follows. */
  position: number
}

/** A tool call with its result, or what comes between calls: thinking, and context that DSH adds. */
export interface Step extends Placed {
  message: ConversationMessage
  result?: ConversationMessage
  resultPosition?: number
}

export type Entry = Placed &
  (
    | { kind: 'assignment' | 'user' | 'assistant' | 'notice'; message: ConversationMessage }
    | { kind: 'steps'; steps: Step[] }
    /** `index` is among the attempt's hand-ins. */
    | { kind: 'hand-in'; index: number }
    | { kind: 'gate'; gate: Gate }
  )

/** What the engine knows of an attempt, and its log does not. Oldest first. */
export interface Happenings {
  handIns?: readonly Pick<HandIn, 'at' | 'byPerson'>[]
  gates?: readonly Gate[]
}

interface Shown extends Pick<Excerpt, 'messages' | 'from' | 'hasLater' | 'edition' | 'typing'> {
  /** The position that keys count from. */
  origin?: number
}

export function entriesOf(shown: Shown, { handIns = [], gates = [] }: Happenings): Entry[] {
  const { from, hasLater, edition, typing, origin = 0 } = shown
  const messages = shown.messages.concat(typing ? { kind: 'assistant', text: typing, at: Infinity } : [])
  const entries: Entry[] = []
  const isFromStart = from === 0 && edition !== null
  const since = isFromStart ? 0 : (messages[0]?.at ?? 0)
  const comingGates = gates.filter(({ openedAt }) => openedAt >= since)
  const comingHandIns = handIns.flatMap((handIn, index) => (handIn.at >= since ? { ...handIn, index } : []))
  let isAssigned = !isFromStart

  const addGates = (before: number, position: number): void => {
    for (const gate of takeWhile(comingGates, ({ openedAt }) => openedAt < before))
      entries.push({ key: `gate ${gate.id}`, position, kind: 'gate', gate })
  }
  const addHandIns = (last: number, position: number): void => {
    for (const { index, at } of takeWhile(comingHandIns, (handIn) => handIn.index <= last)) {
      addGates(at, position)
      entries.push({ key: `hand-in ${index}`, position, kind: 'hand-in', index })
    }
  }

  for (const step of stepsOf(messages, from, origin)) {
    const { key, position, message, result } = step
    const { kind, tool, at = 0 } = message
    // A hand-in that DSH itself turned down was malformed, and never reached the engine.
    const isHandIn = kind === 'tool-call' && HAND_IN_TOOLS.has(tool?.name) && !result?.tool?.failed
    // A person's hand-in has no call in the conversation, so it shows before the member's next one.
    const handIn = isHandIn ? comingHandIns.find(({ byPerson }) => !byPerson) : undefined
    // A card stands for its call, but has no room for a proposed plan.
    if (handIn && tool?.name !== PROPOSAL_TOOL) {
      addHandIns(handIn.index, position)
      continue
    }
    addGates(at, position - 1)
    if (kind === 'user' || kind === 'assistant' || kind === 'notice') {
      entries.push({ key, position, kind: kind === 'user' && !isAssigned ? 'assignment' : kind, message })
      isAssigned ||= kind === 'user'
    } else {
      const last = entries.at(-1)
      if (last?.kind === 'steps') last.steps.push(step)
      else entries.push({ key: `steps ${key}`, position, kind: 'steps', steps: [step] })
    }
    if (handIn) addHandIns(handIn.index, position)
  }
  // The engine hears of a hand-in before DSH has written it to the log.
  if (!hasLater) {
    addHandIns(Infinity, from + messages.length)
    addGates(Infinity, from + messages.length)
  }
  return entries
}

/** The key of a message's row, after that of the row which it is folded into. */
export function keysTo(entries: readonly Entry[], position: number): string[] {
  for (const entry of entries) {
    const step =
      entry.kind === 'steps' && entry.steps.find((one) => one.position === position || one.resultPosition === position)
    if (step) return [entry.key, step.key]
  }
  const nearest = entries.findLast((entry) => entry.kind !== 'gate' && entry.position <= position)
  return nearest ? [nearest.key] : []
}

/** Every message that says something, but with each result joined to its call. */
function stepsOf(messages: readonly ConversationMessage[], from: number, origin: number): Step[] {
  const steps: Step[] = []
  // Some providers use a call's id again in a later turn, so a result belongs to the latest call with its id.
  const calls = new Map<string | undefined, Step>()
  for (const [index, message] of messages.entries()) {
    const step = { key: String(from + index - origin), position: from + index, message }
    const { kind, text, tool } = message
    const call = kind === 'tool-result' && calls.get(tool?.callId)
    if (call) Object.assign(call, { result: message, resultPosition: step.position })
    if (kind === 'tool-call') calls.set(tool?.callId, step)
    if (kind === 'tool-call' || (kind !== 'tool-result' && text.trim() !== '')) steps.push(step)
  }
  return steps
}

/** Removes them from the front of the queue. */
function takeWhile<Item>(queue: Item[], isDue: (item: Item) => boolean): Item[] {
  const end = queue.findIndex((item) => !isDue(item))
  return queue.splice(0, end < 0 ? queue.length : end)
}
