import type { ReactNode } from 'react'
import { useClock } from '../state/clock.ts'
import { usePast } from '../state/past.tsx'
import { formatDuration } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** Counts up by itself until it has an end, so that nothing around it redraws each second. */
export function Elapsed({ from, to: end }: { from: number; to?: number }): ReactNode {
  const text = useText()
  const to = usePast(({ at }) => end ?? at)
  const words = useClock((now) => formatDuration(text, (to ?? now) - from), to === undefined)
  return <span className="tabular-nums">{words}</span>
}
