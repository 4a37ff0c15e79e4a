// Time across the chart. A gate that waits overnight would squeeze the work into a sliver, so long lulls are drawn short.
import type { Period } from './chart.ts'

export interface Stretch extends Period {
  /** Its place across the chart, from 0 to 1. */
  left: number
  width: number
  isShortened: boolean
}

export type Scale = Stretch[]

/** The most room that a lull takes, as a share of the time in which something was working. */
const LULL_SHARE = 0.08
const SHORTEST_LULL_MS = 1000
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400]

export function scaleOf(whole: Period, busy: readonly Period[]): Scale {
  const lulls: Period[] = []
  let reached = whole.from
  for (const { from, to } of [...busy.toSorted((a, b) => a.from - b.from), { from: whole.to, to: whole.to }]) {
    if (Math.min(from, whole.to) > reached) lulls.push({ from: reached, to: Math.min(from, whole.to) })
    reached = Math.max(reached, to)
  }
  const busyMs = lulls.reduce((rest, lull) => rest - lengthOf(lull), lengthOf(whole))
  const longest = Math.max(SHORTEST_LULL_MS, busyMs * LULL_SHARE)
  const cuts = lulls.filter((lull) => lengthOf(lull) > longest).flatMap(({ from, to }) => [from, to])

  const parts = [whole.from, ...cuts].map((from, index) => {
    const [to, isShortened] = [cuts[index] ?? whole.to, index % 2 === 1]
    return { from, to, isShortened, room: isShortened ? longest : to - from }
  })
  const total = parts.reduce((sum, { room }) => sum + room, 0)
  let left = 0
  return parts
    .filter(({ room }) => room > 0)
    .map(({ room, ...part }) => {
      const stretch = { ...part, left, width: room / total }
      left += stretch.width
      return stretch
    })
}

export function lengthOf({ from, to }: Period): number {
  return to - from
}

export function placeOf(scale: Scale, at: number): number {
  const stretch = scale.find(({ to }) => at <= to)
  return stretch ? stretch.left + (stretch.width * Math.max(0, at - stretch.from)) / lengthOf(stretch) : 1
}

export function timeAt(scale: Scale, place: number): number {
  const stretch = scale.findLast(({ left }) => left <= place)
  return stretch ? stretch.from + (lengthOf(stretch) * (place - stretch.left)) / stretch.width : 0
}

/** Round times that lie at least `apart` of the chart from each other, and clear of a stretch's ends. */
export function ticksOf(scale: Scale, apart: number): number[] {
  return scale.flatMap((stretch) => {
    const leastMs = (apart * lengthOf(stretch)) / stretch.width
    const step = 1000 * (TICK_SECONDS.find((seconds) => seconds * 1000 >= leastMs) ?? Math.ceil(leastMs / 1000))
    const ticks: number[] = []
    const first = Math.ceil((stretch.from + leastMs / 3) / step) * step
    for (let at = first; !stretch.isShortened && at <= stretch.to - leastMs / 3; at += step) ticks.push(at)
    return ticks
  })
}
