// Cuts a period into the days, weeks or months of the local calendar, in which a day is not always 24 hours.
import type { Bucket, Unit } from '#shared/workbench/insights.ts'

const DAY_MS = 24 * 60 * 60_000
const MOST_DAYS = 45
const MOST_WEEKS = 30

/** The midnight at which the unit around `at` begins, or that of the unit `later` ones after it. */
export function startOf(unit: Unit, at: number, later = 0): number {
  const date = new Date(at)
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()]
  if (unit === 'month') return new Date(year, month + later, 1).getTime()
  const monday = day - ((date.getDay() + 6) % 7)
  return new Date(year, month, unit === 'week' ? monday + 7 * later : day + later).getTime()
}

/** The first starts at `from`, and may be short. The last holds `now`. */
export function cutUp(from: number, now: number): { unit: Unit; spans: Pick<Bucket, 'from' | 'to'>[] } {
  const days = (now - from) / DAY_MS
  const unit = days <= MOST_DAYS ? 'day' : days <= 7 * MOST_WEEKS ? 'week' : 'month'
  const spans = []
  for (let start = from; start <= now; start = startOf(unit, start, 1))
    spans.push({ from: start, to: startOf(unit, start, 1) })
  return { unit, spans }
}
