// What the page holds of the rooms' logs. A post never changes, so one that has been read is never read again.
import { useEffect, useMemo, useRef, useState } from 'react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { RoomView } from '#shared/api/rooms.ts'
import { Refusal } from '#shared/problem.ts'
import { cardIdOf, ROOM_LIMITS, type RoomPost } from '#shared/workbench/rooms.ts'
import { call } from '../../engine/connection.ts'
import type { Copy } from '../../state/replica.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'

export function useRoomView(room: string): Copy<RoomView> {
  const query = useMemo(
    (): Query<RoomView> => ({
      read: () => call('getRoom', { room }),
      apply(view, change) {
        const isOwnCard = change.type === 'record' && change.id.startsWith(cardIdOf(room, ''))
        return isOwnCard || (change.type === 'room' && change.room === room) ? 'stale' : view
      },
    }),
    [room],
  )
  return useReplica(query)
}

/** The copy that is there stays, so that its row is not drawn again. */
function keep(held: Map<number, RoomPost>, posts: RoomPost[]): void {
  for (const post of posts) if (!held.has(post.seq)) held.set(post.seq, post)
}

interface Posts {
  postAt: (seq: number) => RoomPost | undefined
  refusal?: Refusal
}

/** Reads whichever pages hold the posts `from` to `to`, where they are not here yet. */
export function usePosts(room: string, latest: RoomPost[], from: number, to: number): Posts {
  const [held] = useState(() => new Map<number, RoomPost>())
  const [last, setLast] = useState<{ refusal?: Refusal }>({})
  const reading = useRef(new Set<number>())
  keep(held, latest)
  const missing = Array.from({ length: to - from + 1 }, (_, index) => from + index).filter((seq) => !held.has(seq))
  const pages = [...new Set(missing.map((seq) => seq - ((seq - 1) % ROOM_LIMITS.page)))].join()

  useEffect(() => {
    for (const first of pages ? pages.split(',').map(Number) : []) {
      if (reading.current.has(first)) continue
      reading.current.add(first)
      void call('listPosts', { room, from: first, count: ROOM_LIMITS.page })
        .then((posts) => {
          keep(held, posts)
          setLast({})
        })
        .catch((error: unknown) => setLast({ refusal: Refusal.from(error) }))
        .finally(() => reading.current.delete(first))
    }
  }, [room, held, pages, latest])
  return { postAt: (seq) => held.get(seq), refusal: last.refusal }
}

const ENDS: Query<Record<string, number>> = {
  read: () => call('listRoomEnds', {}),
  apply: (ends, change) =>
    change.type === 'room' && change.seq > (ends[change.room] ?? 0) ? { ...ends, [change.room]: change.seq } : ends,
}

/** By room, the last post that has been on screen. */
const useSeen = create(persist<Record<string, number>>(() => ({}), { name: 'lasting-rooms-seen' }))

export const markSeen = (room: string, seq: number): void => void useSeen.setState({ [room]: seq })

export function useUnreadCount(): (room: string) => number {
  const [ends, seen] = [useReplica(ENDS).value, useSeen()]
  return (room) => Math.max(0, (ends?.[room] ?? 0) - (seen[room] ?? 0))
}
