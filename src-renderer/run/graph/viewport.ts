// Where the canvas looks when the person has not moved it themselves.
import type { Dimensions, Viewport, XYPosition } from '@xyflow/react'
import { CARD } from './shape.ts'

const MARGIN = 16
/** Below this a card's small print is lost, and showing part of the graph is better than showing all of it. */
export const READABLE_ZOOM = 0.7

/** Centres the graph, as large as fits. Where it does not fit at `leastZoom`, the view stays near `from`. */
export function frame(graph: Dimensions, canvas: Dimensions, from: Viewport, leastZoom: number): Viewport {
  const fitting = Math.min((canvas.width - 2 * MARGIN) / graph.width, (canvas.height - 2 * MARGIN) / graph.height)
  const zoom = Math.max(leastZoom, Math.min(1, fitting))
  const place = (offset: number, size: number, room: number): number => {
    const spare = room - size * zoom
    return spare >= 2 * MARGIN ? spare / 2 : Math.min(MARGIN, Math.max(spare - MARGIN, offset))
  }
  return { x: place(from.x, graph.width, canvas.width), y: place(from.y, graph.height, canvas.height), zoom }
}

export function centreOn(card: XYPosition, canvas: Dimensions, zoom: number): Viewport {
  return {
    x: canvas.width / 2 - (card.x + CARD.width / 2) * zoom,
    y: canvas.height / 2 - (card.y + CARD.height / 2) * zoom,
    zoom,
  }
}

/** Moves as little as will bring the card into view. */
export function reveal(card: XYPosition, canvas: Dimensions, { x, y, zoom }: Viewport): Viewport {
  const slide = (offset: number, start: number, size: number, room: number): number =>
    Math.max(MARGIN - start * zoom, Math.min(offset, room - MARGIN - (start + size) * zoom))
  return { x: slide(x, card.x, CARD.width, canvas.width), y: slide(y, card.y, CARD.height, canvas.height), zoom }
}
