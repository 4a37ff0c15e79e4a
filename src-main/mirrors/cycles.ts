// Cycles in a graph that nobody has checked. Unlike `sortGraph`, it copes with any depth and any number of them.
import type { GraphNode } from '#shared/plan/graph.ts'

const LONGEST_SHOWN = 12

interface BackEdge {
  from: string
  to: string
  /** The cycle that it closes, as text. */
  cycle: string
}

/** Without these dependencies the graph has no cycle. Tasks that share an id count as one. */
export function backEdges(nodes: readonly GraphNode[]): BackEdge[] {
  const byId = Map.groupBy(nodes, (node) => node.id)
  const depths = new Map<string, number | 'left'>()
  const trail: { id: string; rest: Iterator<string, undefined> }[] = []
  const found: BackEdge[] = []
  const enter = (id: string): void => {
    depths.set(id, trail.length)
    trail.push({ id, rest: new Set(byId.get(id)?.flatMap((node) => node.dependsOn)).values() })
  }
  // From the last task, so that the edge that is cut tends to be one that points down the list.
  for (const root of [...byId.keys()].toReversed()) {
    if (!depths.has(root)) enter(root)
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const next = top.rest.next().value
      if (next === undefined) {
        depths.set(top.id, 'left')
        trail.pop()
        continue
      }
      const depth = depths.get(next)
      if (depth === undefined) enter(next)
      else if (depth !== 'left') {
        const ids = trail.slice(depth, depth + LONGEST_SHOWN).map((step) => step.id)
        if (trail.length - depth > LONGEST_SHOWN) ids.push('…')
        found.push({ from: top.id, to: next, cycle: [...ids, next].join(' → ') })
      }
    }
  }
  return found
}
