import { useEffect, useMemo, useReducer } from 'react'
import type { DeliveryChoices } from '#shared/run/delivery.ts'
import { call } from '../engine/connection.ts'
import type { Copy } from '../state/replica.ts'
import { useReplica } from '../state/use-replica.ts'

/** Branches and remotes change outside the app, so they are read again each time the person comes back to it. */
export function useDeliveryChoices(run: string): Copy<DeliveryChoices> {
  const [returns, countReturn] = useReducer((count: number) => count + 1, 0)
  useEffect(() => {
    window.addEventListener('focus', countReturn)
    return () => window.removeEventListener('focus', countReturn)
  }, [])
  // `returns` is in the query only to make it a new one.
  return useReplica(useMemo(() => ({ returns, read: () => call('getDeliveryChoices', { run }) }), [run, returns]))
}
