// Which of the members' messages the person has yet to see. Posts are only ever added, so a count marks the place.
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { Post, Run } from '#shared/run/run.ts'
import { isForPerson } from './posts.ts'

/** By run id. */
const useSeenCounts = create(persist<Record<string, number>>(() => ({}), { name: 'room-seen' }))

export function useUnread({ id, posts }: Run): Post[] {
  return posts.slice(useSeenCounts((counts) => counts[id] ?? 0)).filter(isForPerson)
}

export function markRead({ id, posts }: Pick<Run, 'id' | 'posts'>): void {
  useSeenCounts.setState({ [id]: posts.length })
}
