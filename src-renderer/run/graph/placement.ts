// What the two ways of placing a graph have in common. Both work as if it flowed down.
import { type GraphNode, sortGraph } from '#shared/plan/graph.ts'
import type { Stop } from './tighten.ts'

export interface Link {
  from: string
  to: string
}

/** A card's size across and along the flow, and the gaps between cards. */
export interface Measures {
  breadth: number
  length: number
  gaps: { across: number; along: number }
}

export interface Placement {
  /** The centre of each card, by id. */
  stops: Map<string, Stop>
  /** `passes`: where the wire goes through the rows between its ends. */
  routes: (Link & { passes: Stop[] })[]
  size: Pick<Measures, 'breadth' | 'length'>
}

/** For each node, the first row that it could start in. */
export function rowsOf(shape: readonly GraphNode[]): Map<string, number> {
  const rows = new Map<string, number>()
  for (const { id, dependsOn } of sortGraph(shape).order) {
    rows.set(id, Math.max(0, ...dependsOn.map((other) => (rows.get(other) ?? -1) + 1)))
  }
  return rows
}
