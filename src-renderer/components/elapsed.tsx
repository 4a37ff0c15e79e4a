import { type ReactNode, useEffect, useState } from 'react'
import { usePast } from '../state/past.tsx'
import { formatDuration } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** Counts up by itself until it has an end, so that nothing around it redraws each second. */
export function Elapsed({ from, to: end }: { from: number; to?: number }): ReactNode {
  const text = useText()
  const to = usePast(({ at }) => end ?? at)
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    if (to !== undefined) return undefined
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [to])
  return <span className="tabular-nums">{formatDuration(text, (to ?? now) - from)}</span>
}
