import type { KeyboardEvent, ReactNode } from 'react'
import { useText } from '../text/use-text.ts'
import type { Entry } from './log.ts'
import { placeOf, type Scale, timeAt } from './scale.ts'
import { formatClock } from './words.ts'

const NOTCHES = 10_000
const STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
  Escape: Infinity,
}

/** A moment of the past, and the number of events that replay to it. */
export interface Moment {
  at: number
  count: number
}

function momentOf({ event, count }: Entry): Moment {
  return { at: event.at, count }
}

interface ScrubberProps {
  scale: Scale
  entries: Entry[]
  /** Absent: now. */
  past?: Moment
  onChange: (past?: Moment) => void
}

/** The mouse moves it through time, and the keys from one entry of the log to the next. */
export function Scrubber({ scale, entries, past, onChange }: ScrubberProps): ReactNode {
  const { t } = useText()
  const slide = (notch: number): void => {
    const at = timeAt(scale, notch / NOTCHES)
    const last = entries.findLast(({ event }) => event.at <= at) ?? entries[0]
    onChange(last && notch < NOTCHES ? { at, count: last.count } : undefined)
  }
  const step = (event: KeyboardEvent): void => {
    const steps = STEPS[event.key]
    if (steps === undefined || (event.key === 'Escape' && !past)) return
    event.preventDefault()
    const stops = entries.filter(({ count }, index) => count !== entries[index + 1]?.count)
    const from = stops.findLastIndex(({ count }) => count <= (past?.count ?? Infinity))
    const to = Math.max(0, from + steps)
    const stop = to < stops.length - 1 ? stops[to] : undefined
    onChange(stop && momentOf(stop))
  }
  return (
    <input
      type="range"
      aria-label={t('changes.timeline.scrubber')}
      aria-valuetext={past ? formatClock(past.at) : t('changes.timeline.now')}
      max={NOTCHES}
      value={past ? Math.round(placeOf(scale, past.at) * NOTCHES) : NOTCHES}
      onChange={(event) => slide(event.target.valueAsNumber)}
      onKeyDown={step}
      // Wider by its thumb, whose centre then lines up with the chart.
      className="-mx-2 block h-6 w-[calc(100%+1rem)] cursor-ew-resize accent-active"
    />
  )
}
