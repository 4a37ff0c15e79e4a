// The finer way to place a graph: few crossings, and room of its own for every wire.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre'
import type { GraphNode } from '#shared/plan/graph.ts'
import type { Link, Measures, Placement } from './placement.ts'
import { type Stop, tighten } from './tighten.ts'

const WIRE_GAP = 10

export function placeByDagre(
  shape: readonly GraphNode[],
  links: readonly Link[],
  { breadth, length, gaps }: Measures,
): Placement {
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
  const routes = links.map((link) => {
    // Between its ends, dagre gives a wire a point in each gap and in each row that it passes.
    const points = graph.edge(link.to, link.from).points?.slice(1, -1).toReversed() ?? []
    return { ...link, passes: points.filter((_, index) => index % 2 === 1).map((point) => stopAt(point, WIRE_GAP)) }
  })
  const tightBreadth = tighten([...stops.values(), ...routes.flatMap(({ passes }) => passes)])
  return { stops, routes, size: { breadth: tightBreadth, length: graph.graph().height ?? 0 } }
}
