// The rules that rooms and subscriptions keep, whoever writes them.
import { type MessageKey, message, type MessageParams } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { foldName } from '#shared/text.ts'
import { ROOM_LIMITS } from '#shared/workbench/rooms.ts'
import type { Talk } from './talk.ts'

function refuse(key: MessageKey, params?: MessageParams): never {
  throw new Refusal('input', message(key, params))
}

export function guardRooms({ records, log }: Talk): void {
  const unsubscribe = (end: 'room' | 'card', id: string): void => {
    for (const one of records.all('subscription')) if (one[end] === id) records.delete('subscription', one.id)
  }

  records.guard('room', (next, previous) => {
    if (next) {
      const isTaken = records
        .all('room')
        .some(({ id, name }) => id !== next.id && foldName(name) === foldName(next.name))
      if (isTaken) refuse('rooms.problem.nameTaken', { name: next.name })
    } else if (previous) {
      if (!previous.isArchived) refuse('rooms.problem.archiveFirst')
      log.erase(previous.id)
      unsubscribe('room', previous.id)
    }
  })

  records.guard('card', (next, previous) => {
    if (!next && previous) unsubscribe('card', previous.id)
  })

  records.guard('subscription', (next) => {
    if (!next) return
    records.get('room', next.room)
    records.get('card', next.card)
    const others = records.all('subscription').filter(({ id, card }) => id !== next.id && card === next.card)
    if (others.some(({ room }) => room === next.room)) refuse('rooms.problem.subscribed')
    if (others.length >= ROOM_LIMITS.roomsPerCard)
      refuse('rooms.problem.tooManyRooms', { most: ROOM_LIMITS.roomsPerCard })
  })
}
