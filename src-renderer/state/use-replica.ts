import { useEffect, useState } from 'react'
import { onChange } from '../engine/connection.ts'
import { type Copy, createReplica, type ReplicaSource } from './replica.ts'

export type Query<Value> = Pick<ReplicaSource<Value>, 'read'> & Partial<Pick<ReplicaSource<Value>, 'apply'>>

/** A copy for one component. Memoize `query`: a new one is read afresh, and the old copy shows meanwhile. */
export function useReplica<Value extends object>(query: Query<Value>): Copy<Value> {
  const [copy, publish] = useState<Copy<Value>>({})
  useEffect(() => {
    const replica = createReplica<Value>({ apply: (value) => value, ...query, publish })
    const stopListening = onChange(replica.hear)
    replica.hear({ type: 'reset' })
    return () => {
      stopListening()
      replica.stop()
    }
  }, [query])
  return copy
}
