import type { ReactNode } from 'react'
import { SECOND_MS, useClock } from '../state/clock.ts'
import { usePast } from '../state/past.tsx'
import { formatDuration } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** Beside a graph, a frame each second takes 2% of a core. */
const CALM_STEP_MS = 10 * SECOND_MS
const MINUTE_MS = 60 * SECOND_MS

/** Counts up by itself until it has an end: in minutes, unless it is for something brief that a person watches. */
export function Elapsed({ from, to: end, isBrief }: { from: number; to?: number; isBrief?: boolean }): ReactNode {
  const text = useText()
  const to = usePast(({ at }) => end ?? at)
  const now = useClock(to === undefined, isBrief ? SECOND_MS : CALM_STEP_MS)
  const ms = (to ?? now) - from
  const isYoung = to === undefined && !isBrief && ms < MINUTE_MS
  return <span className="tabular-nums">{isYoung ? text.t('ui.time.underMinute') : formatDuration(text, ms)}</span>
}
