// Which part of a large graph is worth drawing.
import { type Rect, useViewportStore } from '@xyflow/react'
import { useMemo } from 'react'
import type { Layout } from './layout.ts'
import { CARD } from './shape.ts'

/** Up to this many cards are all drawn, always. */
const FEW_CARDS = 80
/** Below this no word on a card can be read. */
const LEAST_DETAILED_ZOOM = 0.45
/** The box in sight moves in steps of this much, so most frames of a pan draw nothing anew. */
const STEP = 200

export function isLarge(layout: Layout): boolean {
  return layout.cards.length > FEW_CARDS
}

/** `all` of a small graph, a `sketch` of a large one from afar, or the box of it that is on screen. */
export type Sight = 'all' | 'sketch' | Rect

export function useSight(layout: Layout): Sight {
  const key = useViewportStore(({ transform: [x, y, zoom], width, height }) => {
    if (!isLarge(layout)) return '"all"'
    if (zoom < LEAST_DETAILED_ZOOM) return '"sketch"'
    const start = (offset: number): number => Math.floor(-offset / zoom / STEP) * STEP
    const size = (room: number): number => Math.ceil(room / zoom / STEP + 1) * STEP
    return JSON.stringify({ x: start(x), y: start(y), width: size(width), height: size(height) } satisfies Rect)
  })
  return useMemo(() => JSON.parse(key) as Sight, [key])
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height
}

/** The box around two cards. */
export function boxAround(a: Layout['cards'][number], b = a): Rect {
  const [width, height] = [Math.abs(a.x - b.x) + CARD.width, Math.abs(a.y - b.y) + CARD.height]
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width, height }
}

/** Those in sight, and those that Tab can reach next: the two ends, and the neighbours of each card in `held`. */
export function cardsToDraw({ cards }: Layout, sight: Sight, held: (string | undefined)[]): Layout['cards'] {
  if (sight === 'all') return cards
  const places = held.map((id) => cards.findIndex((card) => card.id === id))
  return cards.filter(
    (card, index) =>
      index === 0 ||
      index === cards.length - 1 ||
      places.some((place) => Math.abs(place - index) <= 1) ||
      (sight !== 'sketch' && overlaps(sight, boxAround(card))),
  )
}
