// Cards that a person has placed stay where they are, and the rest find room around them.
import { type GraphNode, sortGraph } from '#shared/plan/graph.ts'
import type { Position } from '#shared/plan/plan.ts'
import { CARD, type Direction, GAPS } from './shape.ts'

export type Places = ReadonlyMap<string, Position>

const AXES = {
  right: { along: 'x', across: 'y', length: CARD.width, breadth: CARD.height },
  down: { along: 'y', across: 'x', length: CARD.height, breadth: CARD.width },
} as const
const CLEARANCE = 12
const WIRE_ROOM = 7
const BACKWARD_REACH = 80

/**
 * A place for every node. One that is not `fixed` goes to the free place nearest to the `suggested` one, or else
 * to the one after its dependencies. Suggestions count only while most cards follow them.
 */
export function arrange(shape: readonly GraphNode[], direction: Direction, fixed: Places, suggested?: Places): Places {
  const { along, across, length, breadth } = AXES[direction]
  const places = new Map(fixed)
  const taken = [...fixed.values()]
  const isFree = ({ x, y }: Position): boolean =>
    taken.every(
      (card) => Math.abs(card.x - x) >= CARD.width + CLEARANCE || Math.abs(card.y - y) >= CARD.height + CLEARANCE,
    )
  const after = (earlier: Position[]): Position => {
    if (earlier.length === 0) return taken.reduce((a, b) => (b[along] < a[along] ? b : a), taken[0] ?? { x: 0, y: 0 })
    const middle = earlier.reduce((sum, card) => sum + card[across], 0) / earlier.length
    const end = Math.max(...earlier.map((card) => card[along])) + length
    return { x: 0, y: 0, [along]: end + GAPS[direction].along, [across]: Math.round(middle) }
  }

  for (const { id, dependsOn } of sortGraph(shape).order) {
    if (places.has(id)) continue
    const suggestion = fixed.size * 2 < shape.length ? suggested?.get(id) : undefined
    let place = suggestion ?? after(dependsOn.flatMap((other) => places.get(other) ?? []))
    while (!isFree(place)) place = { ...place, [across]: place[across] + breadth + GAPS[direction].across }
    places.set(id, place)
    taken.push(place)
  }
  return places
}

/** A straight stretch between two cards' rows or columns, which no card covers. */
export type Detour = [start: Position, end: Position]

/** For a wire between two points on cards' rims that has other cards in its way. */
export function detourFor(from: Position, to: Position, direction: Direction, cards: Position[]): Detour | undefined {
  const { along, across, length, breadth } = AXES[direction]
  if (to[along] - from[along] <= length) return undefined
  const between = cards
    .filter((card) => card[along] > from[along] && card[along] + length < to[along])
    .toSorted((a, b) => a[across] - b[across])
  const [low, high] = [Math.min(from[across], to[across]), Math.max(from[across], to[across])]
  if (!between.some((card) => card[across] <= high && card[across] + breadth >= low)) return undefined

  const sides = [undefined, ...between].map((card, index) => ({
    least: card ? card[across] + breadth + WIRE_ROOM : -Infinity,
    most: (between[index]?.[across] ?? Infinity) - WIRE_ROOM,
  }))
  const distance = (lane: number): number => Math.abs(lane - from[across]) + Math.abs(lane - to[across])
  const lane = sides
    .filter(({ least, most }) => least <= most)
    .map(({ least, most }) => Math.max(least, Math.min(most, from[across])))
    .reduce((best, other) => (distance(other) < distance(best) ? other : best))
  const starts = between.map((card) => card[along])
  const at = (offset: number): Position => ({ x: 0, y: 0, [along]: offset, [across]: lane })
  return [at(Math.min(...starts)), at(Math.max(...starts) + length)]
}

/** An SVG path. */
export function wireBetween(from: Position, to: Position, direction: Direction, detour?: Detour): string {
  const { along } = AXES[direction]
  const point = (end: Position, shift = 0): string => {
    return along === 'x' ? `${end.x + shift},${end.y}` : `${end.x},${end.y + shift}`
  }
  const curve = (start: Position, end: Position): string => {
    const span = end[along] - start[along]
    const reach = span < 0 ? BACKWARD_REACH : span / 2
    return `${point(start)} C${point(start, reach)} ${point(end, -reach)} ${point(end)}`
  }
  return detour ? `M${curve(from, detour[0])} L${curve(detour[1], to)}` : `M${curve(from, to)}`
}

/** Where wires leave a card and enter it, from its top left corner. */
export const PORTS: Record<Direction, Record<'source' | 'target', Position>> = {
  right: { source: { x: CARD.width, y: CARD.height / 2 }, target: { x: 0, y: CARD.height / 2 } },
  down: { source: { x: CARD.width / 2, y: CARD.height }, target: { x: CARD.width / 2, y: 0 } },
}

export function portOf(card: Position, direction: Direction, end: 'source' | 'target'): Position {
  const { x, y } = PORTS[direction][end]
  return { x: card.x + x, y: card.y + y }
}
