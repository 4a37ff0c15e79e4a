// Places a graph's cards and routes its wires. A large one can take many frames, so a worker does it.
import { type GraphNode, sortGraph } from '#shared/plan/graph.ts'
import type { Position } from '#shared/plan/plan.ts'
import { required } from '#shared/run/lookup.ts'
import { arrange, detourFor, portOf, wireBetween } from './arrange.ts'
import { placeByDagre } from './place-by-dagre.ts'
import { placeOnGrid } from './place-on-grid.ts'
import { type Link, rowsOf } from './placement.ts'
import { CARD, criticalSteps, type Direction, GAPS, type ShapeNode } from './shape.ts'
import type { Stop } from './tighten.ts'

export interface LayoutRequest {
  shape: ShapeNode[]
  direction: Direction
}

export interface Layout {
  width: number
  height: number
  /** By their top left corners, in reading order. */
  cards: { id: string; x: number; y: number }[]
  /** `path` is SVG. The critical ones come last, to be drawn on top. */
  wires: (Link & { path: string; critical: boolean })[]
}

const MOST_FOR_DAGRE = 400

export function layOut(request: LayoutRequest): Layout {
  const layered = layOutInRows(request)
  return request.shape.some(({ position }) => position) ? aroundPlacedCards(request, layered) : layered
}

function aroundPlacedCards({ shape, direction }: LayoutRequest, layered: Layout): Layout {
  const fixed = new Map(shape.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])))
  const places = arrange(shape, direction, fixed, new Map(layered.cards.map(({ id, x, y }) => [id, { x, y }])))
  const [xs, ys] = [[...places.values()].map(({ x }) => x), [...places.values()].map(({ y }) => y)]
  const [left, top] = [Math.min(...xs), Math.min(...ys)]
  const placeOf = (id: string): Position => {
    const { x, y } = required(places.get(id), `a place for ${id}`)
    return { x: x - left, y: y - top }
  }
  const cards = layered.cards.map(({ id }) => ({ id, ...placeOf(id) }))
  const wires = layered.wires.map((wire) => {
    const [from, to] = [portOf(placeOf(wire.from), direction, 'source'), portOf(placeOf(wire.to), direction, 'target')]
    return { ...wire, path: wireBetween(from, to, direction, detourFor(from, to, direction, cards)) }
  })
  return { width: Math.max(...xs) - left + CARD.width, height: Math.max(...ys) - top + CARD.height, cards, wires }
}

/** Everything is worked out as if the graph flowed down, and turned at the end if it flows right. */
function layOutInRows({ shape, direction }: LayoutRequest): Layout {
  const turn = (across: number, along: number): [number, number] =>
    direction === 'down' ? [across, along] : [along, across]
  const [breadth, length] = turn(CARD.width, CARD.height)
  const gaps = GAPS[direction]
  const links = essentialLinks(shape)

  const place = isTangled(shape, links) ? placeOnGrid : placeByDagre
  const { stops, routes, size } = place(shape, links, { breadth, length, gaps })
  const stopOf = (id: string): Stop => required(stops.get(id), `a place for ${id}`)
  const [width, height] = turn(size.breadth, size.length)

  const cards = [...stops]
    .toSorted(([, a], [, b]) => a.along - b.along || a.across - b.across)
    .map(([id, { across, along }]) => {
      const [x, y] = turn(across - breadth / 2, along - length / 2)
      return { id, x, y }
    })

  // Straight through each row and curved only in the gaps, so that a wire never crosses a card.
  const point = ({ across, along }: Stop, shift: number): string => turn(across, along + shift).join(',')
  const [rim, bend] = [length / 2, (length + gaps.along) / 2]
  const curve = (a: Stop, b: Stop): string => `${point(a, rim)} C${point(a, bend)} ${point(b, -bend)} ${point(b, -rim)}`
  const steps = criticalSteps(shape)
  const wires = routes.map(({ from, to, passes }) => {
    const curves = [stopOf(from), ...passes].map((stop, index) => curve(stop, passes[index] ?? stopOf(to)))
    return { from, to, path: `M${curves.join(' L')}`, critical: steps.get(from) === to }
  })
  return { width, height, cards, wires: wires.toSorted((a, b) => Number(a.critical) - Number(b.critical)) }
}

/** A dependency that already follows from a longer chain gets no wire. */
function essentialLinks(shape: readonly GraphNode[]): Link[] {
  // Sets of nodes are bits, since in a deep graph most nodes are ancestors of most others.
  const bits = new Map(shape.map(({ id }, index) => [id, 1n << BigInt(index)]))
  const ancestors = new Map<string, bigint>()
  const union = (ids: readonly string[], sets: Map<string, bigint>): bigint =>
    ids.reduce((all, id) => all | (sets.get(id) ?? 0n), 0n)
  return sortGraph(shape).order.flatMap(({ id, dependsOn }) => {
    const implied = union(dependsOn, ancestors)
    ancestors.set(id, implied | union(dependsOn, bits))
    return [...new Set(dependsOn)].filter((from) => !(implied & union([from], bits))).map((from) => ({ from, to: id }))
  })
}

/** Dagre's time grows steeply with the rows that wires cross, each of which it makes a node of. */
function isTangled(shape: readonly GraphNode[], links: readonly Link[]): boolean {
  const rows = rowsOf(shape)
  const crossed = links.reduce((sum, { from, to }) => sum + (rows.get(to) ?? 0) - (rows.get(from) ?? 0), 0)
  return shape.length + crossed > MOST_FOR_DAGRE
}
