import { useMemo } from 'react'
import type { RunEvent } from '#shared/run/events.ts'
import { call } from '../engine/connection.ts'
import type { Copy } from '../state/replica.ts'
import { type Query, useReplica } from '../state/use-replica.ts'

/** All of a run's events, oldest first, growing as they are pushed. */
export function useEvents(run: string): Copy<RunEvent[]> {
  const query = useMemo(
    (): Query<RunEvent[]> => ({
      read: () => call('getEvents', { run }),
      apply(held, change) {
        if (change.type !== 'run' || change.summary.id !== run || change.from < held.length) return held
        return change.from === held.length ? [...held, ...change.events] : 'stale'
      },
    }),
    [run],
  )
  return useReplica(query)
}
