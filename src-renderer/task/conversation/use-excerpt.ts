// The part of a conversation that the page holds. It opens at the end or at a message, and grows as the reader scrolls.
import { useMemo, useRef, useState } from 'react'
import type { ApiOutput, Change } from '#shared/api/api.ts'
import type { ConversationPlace } from '#shared/api/conversations.ts'
import type { ConversationMessage, ExcerptRange } from '#shared/conversation.ts'
import type { Refusal } from '#shared/problem.ts'
import { call } from '../../engine/connection.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'

const STRIDE = 200
const LONGEST_READ = 1000

/** A message's position, or an edge of the conversation. */
export type Target = number | 'start' | 'end'

interface Wish {
  target: Target
  /** Counts the jumps, so that a second one to the same target is a jump too. */
  jump: number
  from?: number
  to?: number
}

export type Held = ApiOutput<'getSession'> &
  Pick<Wish, 'target' | 'jump'> & {
    /** While it stays the same, so do the keys of the entries, and the reader keeps their place. */
    opening: string
    /** Where the glimpse that it opened with turned out to start. */
    origin?: number
  }

export interface Reading {
  place: ConversationPlace
  held?: Held
  refusal?: Refusal
  jumpTo: (target: Target) => void
  showEarlier: () => void
  showLater: () => void
}

/** Memoize `place`, and mount afresh for another conversation. */
export function useExcerpt(place: ConversationPlace, opensAt: Target = 'end'): Reading {
  const [wish, setWish] = useState<Wish>({ target: opensAt, jump: 0 })
  const latest = useRef<Held>(undefined)
  const { value: held, refusal } = useReplica(
    useMemo(
      (): Query<Held> => ({
        read: async (known = latest.current) => (latest.current = await fulfil(place, wish, known)),
        apply: (known, change) => (concerns(change, place) ? 'stale' : known),
      }),
      [place, wish],
    ),
  )
  const reach = (edge: 'from' | 'to', position: number): void =>
    setWish((now) => (now.jump !== held?.jump || now[edge] === position ? now : { ...now, [edge]: position }))
  return {
    place,
    held,
    refusal,
    jumpTo: (target) => setWish(({ jump }) => ({ target, jump: jump + 1 })),
    showEarlier: () => held && reach('from', Math.max(0, held.from - STRIDE)),
    showLater: () => held && reach('to', endOf(held) + STRIDE),
  }
}

/** In several calls, so that none keeps the engine for long. */
export async function readWhole(place: ConversationPlace): Promise<ConversationMessage[]> {
  const messages: ConversationMessage[] = []
  for (let hasLater = true; hasLater;) {
    const excerpt = await read(place, { from: messages.length, count: LONGEST_READ })
    messages.push(...excerpt.messages)
    hasLater = excerpt.hasLater && excerpt.messages.length > 0
  }
  return messages
}

async function fulfil(place: ConversationPlace, wish: Wish, held?: Held): Promise<Held> {
  const { target, jump, from = Infinity, to = 0 } = wish
  const open = async (): Promise<Held> => {
    const excerpt = await read(place, rangeAround(target))
    return { ...excerpt, target, jump, opening: `${jump} ${excerpt.edition}` }
  }
  if (held?.jump !== jump) return open()
  if (held.edition === null) return placeGlimpse(place, held, await open())
  const end = endOf(held)
  const [earlier, later] = await Promise.all([
    from < held.from ? read(place, { from, count: held.from - from }) : undefined,
    read(place, { from: end, count: held.hasLater ? Math.max(0, to - end) : LONGEST_READ }),
  ])
  if (later.edition !== held.edition) return open()
  const messages = [...(earlier?.messages ?? []), ...held.messages, ...later.messages]
  const { opening, origin } = held
  return { ...later, target, jump, opening, origin, from: earlier?.from ?? held.from, messages }
}

/** Gives a glimpse its true positions, now that the log has been counted. It may have grown meanwhile. */
async function placeGlimpse(place: ConversationPlace, glimpse: Held, end: Held): Promise<Held> {
  const last = glimpse.messages.at(-1)
  const index = end.messages.findLastIndex(
    ({ kind, at, text }) => kind === last?.kind && at === last.at && text === last.text,
  )
  const origin = end.from + index + 1 - glimpse.messages.length
  if (end.edition === null || index < 0 || origin < 0) return end
  const { target, jump, opening } = glimpse
  return { ...(await read(place, { from: origin, count: LONGEST_READ })), target, jump, opening, origin }
}

function rangeAround(target: Target): ExcerptRange {
  if (target === 'end') return { from: -STRIDE, count: STRIDE }
  return { from: target === 'start' ? 0 : Math.max(0, target - STRIDE / 2), count: STRIDE }
}

function read(place: ConversationPlace, range: ExcerptRange): Promise<ApiOutput<'getSession'>> {
  return 'run' in place ? call('getConversation', { ...place, ...range }) : call('getSession', { ...place, ...range })
}

function concerns(change: Change, place: ConversationPlace): boolean {
  return 'run' in place
    ? change.type === 'conversation' && change.run === place.run && change.task === place.task
    : change.type === 'session' && change.session === place.session
}

function endOf({ from, messages }: Held): number {
  return from + messages.length
}
