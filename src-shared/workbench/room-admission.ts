// Whom a post wakes, and why not. The engine decides by these rules, and the composer foretells by them.
import type { Fields } from './records.ts'
import { EVERYONE, mentionsIn } from './room-mentions.ts'
import { type Admission, type Bar, ROOM_LIMITS, type Speaker, type WakeReason } from './rooms.ts'

type Known = Speaker & { role: string; isRetired: boolean }

export interface Company {
  room: Pick<Fields<'room'>, 'listener' | 'allowsRelays'>
  /** In the room, and not retired. */
  present: Known[]
  /** Every other lasting member. */
  absent: Known[]
  lead?: string
}

interface Utterance {
  text: string
  /** Absent on the person's. */
  author?: string
  /** The member whose post the person replies to. */
  repliesTo?: string
}

interface Load {
  /** How often members have woken each other since the person's post that this one follows from. */
  relays: number
  /** The member of each wake that is open in the room. */
  waiting: readonly string[]
}

export function companyOf(room: Fields<'room'>, members: readonly Known[], team?: Fields<'team'>): Company {
  const listed = new Set([...(team?.members ?? []), ...room.members])
  const isPresent = ({ id, isRetired }: Known): boolean => listed.has(id) && !isRetired
  // A retired member's name may have been given to another.
  const absent = members.filter((one) => !isPresent(one)).toSorted((a, b) => Number(a.isRetired) - Number(b.isRetired))
  return { room, present: members.filter(isPresent), absent, lead: team?.lead }
}

export function relayCap({ present }: Company): number {
  return 3 * Math.max(1, present.length)
}

export function admit(company: Company, utterance: Utterance, load: Load = { relays: 0, waiting: [] }): Admission[] {
  const isRelay = utterance.author !== undefined
  let { relays } = load
  const barOf = (member: Known): Bar | undefined => {
    if (member.isRetired) return 'retired'
    if (!company.present.includes(member)) return 'outsider'
    if (isRelay && !company.room.allowsRelays) return 'relays-off'
    if (load.waiting.filter((id) => id === member.id).length >= ROOM_LIMITS.backlog) return 'backlog'
    return isRelay && ++relays > relayCap(company) ? 'relay-cap' : undefined
  }
  const { reason, members } = addressed(company, utterance)
  return members
    .filter(({ id }) => id !== utterance.author)
    .map((member) => ({ member: { id: member.id, name: member.name }, reason, bar: barOf(member) }))
}

/** Only the person can address the whole room, or anyone without naming them. */
function addressed(
  { room, present, absent, lead }: Company,
  { text, author, repliesTo }: Utterance,
): { reason: WakeReason; members: Known[] } {
  const known = [...present, ...absent]
  const groups = author === undefined ? EVERYONE.map((name) => ({ name, members: present })) : []
  const mentions = mentionsIn(text, [...known.map((one) => ({ name: one.name, members: [one] })), ...groups])
  if (mentions.length > 0 || author !== undefined)
    return { reason: 'mentioned', members: [...new Set(mentions.flatMap(({ members }) => members))] }
  if (repliesTo !== undefined) return { reason: 'replied', members: known.filter(({ id }) => id === repliesTo) }
  const listens = ({ id }: Known): boolean => room.listener === 'everyone' || (room.listener === 'lead' && id === lead)
  return { reason: 'listening', members: present.filter(listens) }
}
