// Where the canvas looks when the person has not moved it themselves.
import type { Dimensions, Viewport, XYPosition } from '@xyflow/react'
import { CARD } from './shape.ts'

const MARGIN = 16
/** Below this a card's small print is lost, and showing part of the graph is better than showing all of it. */
export const READABLE_ZOOM = 0.7

/** Centres the graph, as large as fits. One that does not fit at `leastZoom` shows its `start`. */
export function frame(graph: Dimensions, start: XYPosition, canvas: Dimensions, leastZoom: number): Viewport {
  const fitting = Math.min((canvas.width - 2 * MARGIN) / graph.width, (canvas.height - 2 * MARGIN) / graph.height)
  const zoom = Math.max(leastZoom, Math.min(1, fitting))
  const offset = (size: number, room: number, focus: number): number => {
    const spare = room - size * zoom
    if (spare >= 2 * MARGIN) return spare / 2
    return Math.min(MARGIN, Math.max(spare - MARGIN, room / 2 - focus * zoom))
  }
  return {
    x: offset(graph.width, canvas.width, start.x + CARD.width / 2),
    y: offset(graph.height, canvas.height, start.y + CARD.height / 2),
    zoom,
  }
}

/** Moves as little as will bring the card into view. */
export function reveal(card: XYPosition, canvas: Dimensions, { x, y, zoom }: Viewport): Viewport {
  const slide = (offset: number, start: number, size: number, room: number): number =>
    Math.max(MARGIN - start * zoom, Math.min(offset, room - MARGIN - (start + size) * zoom))
  return { x: slide(x, card.x, CARD.width, canvas.width), y: slide(y, card.y, CARD.height, canvas.height), zoom }
}
