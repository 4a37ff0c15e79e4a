import { useEffect, useState } from 'react'
import { Refusal } from '#shared/problem.ts'
import type { Copy } from './replica.ts'

const PAUSE_MS = { indexing: 300, settled: 3000 }

/** For others' files, which the engine looks at only when asked, so nothing is watched once the screen closes. Memoize `read`. */
export function usePolled<Value extends object>(read: () => Promise<Value>): Copy<Value> {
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
      const isIndexing = next.value && 'pending' in next.value && next.value.pending
      timer = window.setTimeout(() => void poll(), isIndexing ? PAUSE_MS.indexing : PAUSE_MS.settled)
    }
    void poll()
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [read])
  return copy
}
