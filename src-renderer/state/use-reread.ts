import { useEffect, useMemo, useState } from 'react'
import type { Change } from '#shared/api/api.ts'
import { onChange } from '../engine/connection.ts'
import type { Copy } from './replica.ts'
import { useReplica } from './use-replica.ts'

const GATHER_MS = 300

/** For a digest that no change can be applied to: it is read again, once for a burst of changes. Memoize both. */
export function useReread<Value extends object>(
  read: () => Promise<Value>,
  concerns: (change: Change) => boolean,
): Copy<Value> {
  const [round, setRound] = useState(0)
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    const stopListening = onChange((change) => {
      if (timer || !concerns(change)) return
      timer = setTimeout(() => {
        timer = undefined
        setRound((last) => last + 1)
      }, GATHER_MS)
    })
    return () => {
      stopListening()
      clearTimeout(timer)
    }
  }, [concerns])
  return useReplica(useMemo(() => ({ read, round }), [read, round]))
}
