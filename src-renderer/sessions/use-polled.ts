import { useEffect, useState } from 'react'
import { Refusal } from '#shared/problem.ts'
import type { Copy } from '../state/replica.ts'

const PAUSE_MS = { indexing: 300, settled: 3000 }

/** Each read makes the engine look for new logs, so nothing is watched while this screen is closed. Memoize `read`. */
export function usePolled<Value extends { pending: number }>(read: () => Promise<Value>): Copy<Value> {
  const [copy, setCopy] = useState<Copy<Value>>({})
  useEffect(() => {
    let timer: number | undefined
    let isWanted = true
    const poll = async (): Promise<void> => {
      const next: Copy<Value> = await read().then(
        (value) => ({ value }),
        (error: unknown) => ({ refusal: Refusal.from(error) }),
      )
      if (!isWanted) return
      setCopy(({ value }) => ({ value, ...next }))
      timer = window.setTimeout(() => void poll(), next.value?.pending ? PAUSE_MS.indexing : PAUSE_MS.settled)
    }
    void poll()
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [read])
  return copy
}
