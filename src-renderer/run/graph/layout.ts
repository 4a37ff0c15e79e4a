// Places a graph's cards and routes its wires. It can take seconds, so only the worker calls it.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre'
import type { GraphNode } from '#shared/plan/graph.ts'
import { CARD, criticalSteps, type Direction, GAPS } from './shape.ts'

export interface LayoutRequest {
  shape: GraphNode[]
  direction: Direction
}

export interface Layout {
  direction: Direction
  width: number
  height: number
  /** By their top left corners, in reading order. */
  cards: { id: string; x: number; y: number }[]
  /** `path` is SVG. The critical ones come last, to be drawn on top. */
  wires: { from: string; to: string; path: string; critical: boolean }[]
}

export function layOut({ shape, direction }: LayoutRequest): Layout {
  const { along, across } = GAPS[direction]
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>()
  graph.setGraph({ rankdir: direction === 'right' ? 'LR' : 'TB', ranksep: along, nodesep: across, edgesep: 8 })
  const steps = criticalSteps(shape)
  const links = shape.flatMap(({ id, dependsOn }) =>
    [...new Set(dependsOn)].map((from) => ({ from, to: id, critical: steps.get(from) === id })),
  )
  for (const { id } of shape) graph.setNode(id, { ...CARD })
  for (const { from, to } of links) graph.setEdge(from, to, {})
  layout(graph)

  const centre = (id: string): Point => ({ x: graph.node(id).x ?? 0, y: graph.node(id).y ?? 0 })
  const cards = shape.map(({ id }) => ({ id, x: centre(id).x - CARD.width / 2, y: centre(id).y - CARD.height / 2 }))
  const wires = links.map((link) => {
    // Dagre gives a point in every row of cards that a wire passes, and one in each gap between rows.
    const passes =
      graph
        .edge(link.from, link.to)
        .points?.slice(1, -1)
        .filter((_, index) => index % 2 === 1) ?? []
    return { ...link, path: wirePath([centre(link.from), ...passes, centre(link.to)], direction) }
  })
  return {
    direction,
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    cards: cards.toSorted((a, b) => (direction === 'right' ? a.x - b.x || a.y - b.y : a.y - b.y || a.x - b.x)),
    wires: wires.toSorted((a, b) => Number(a.critical) - Number(b.critical)),
  }
}

/** Straight through each row and curved only in the gaps, so that a wire never crosses a card. */
function wirePath(stops: Point[], direction: Direction): string {
  const half = (direction === 'right' ? CARD.width : CARD.height) / 2
  const bend = half + GAPS[direction].along / 2
  const shifted = ({ x, y }: Point, by: number): string => (direction === 'right' ? `${x + by},${y}` : `${x},${y + by}`)
  return stops
    .flatMap((stop, index) => {
      const next = stops[index + 1]
      if (!next) return []
      const start = `${index === 0 ? 'M' : 'L'}${shifted(stop, half)}`
      return `${start} C${shifted(stop, bend)} ${shifted(next, -bend)} ${shifted(next, -half)}`
    })
    .join(' ')
}
