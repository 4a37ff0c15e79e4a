// Places a graph's cards and routes its wires. It can take seconds, so only the worker calls it.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre'
import { type GraphNode, sortGraph } from '#shared/plan/graph.ts'
import { required } from '#shared/run/lookup.ts'
import { CARD, criticalSteps, type Direction, GAPS } from './shape.ts'
import { type Stop, tighten } from './tighten.ts'

export interface LayoutRequest {
  shape: GraphNode[]
  direction: Direction
}

interface Link {
  from: string
  to: string
}

export interface Layout {
  width: number
  height: number
  /** By their top left corners, in reading order. */
  cards: { id: string; x: number; y: number }[]
  /** `path` is SVG. The critical ones come last, to be drawn on top. */
  wires: (Link & { path: string; critical: boolean })[]
}

const WIRE_GAP = 10

/** Everything is worked out as if the graph flowed down, and turned at the end if it flows right. */
export function layOut({ shape, direction }: LayoutRequest): Layout {
  const turn = (across: number, along: number): [number, number] =>
    direction === 'down' ? [across, along] : [along, across]
  const [breadth, length] = turn(CARD.width, CARD.height)
  const gaps = GAPS[direction]
  const links = essentialLinks(shape)

  // Each task goes in the first row that it could start in. This ranker gives the last, so the graph goes in backwards.
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>()
  graph.setGraph({
    ranker: 'longest-path',
    rankdir: 'BT',
    ranksep: gaps.along,
    nodesep: gaps.across,
    edgesep: WIRE_GAP,
  })
  for (const { id } of shape) graph.setNode(id, { width: breadth, height: length })
  for (const { from, to } of links) graph.setEdge(to, from, {})
  layout(graph)

  const stopAt = ({ x = 0, y = 0 }: { x?: number; y?: number }, room: number): Stop => ({
    across: x,
    along: Math.round(y),
    room,
  })
  const stops = new Map(shape.map(({ id }) => [id, stopAt(graph.node(id), breadth + gaps.across)]))
  const stopOf = (id: string): Stop => required(stops.get(id), `a place for ${id}`)
  const routes = links.map((link) => {
    // Between its ends, dagre gives a wire a point in each gap and in each row that it passes.
    const points = graph.edge(link.to, link.from).points?.slice(1, -1).toReversed() ?? []
    return { ...link, passes: points.filter((_, index) => index % 2 === 1).map((point) => stopAt(point, WIRE_GAP)) }
  })
  const [width, height] = turn(
    tighten([...stops.values(), ...routes.flatMap(({ passes }) => passes)]),
    graph.graph().height ?? 0,
  )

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
  const ancestors = new Map<string, Set<string>>()
  return sortGraph(shape).order.flatMap(({ id, dependsOn }) => {
    const direct = new Set(dependsOn)
    const implied = new Set(dependsOn.flatMap((other) => [...(ancestors.get(other) ?? [])]))
    ancestors.set(id, implied.union(direct))
    return [...direct.difference(implied)].map((from) => ({ from, to: id }))
  })
}
