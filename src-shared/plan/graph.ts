// The shape of a task graph: its order, its cycles and its longest paths.

export interface GraphNode {
  id: string
  dependsOn: readonly string[]
}

/** Dependencies come before their dependents. Each cycle is listed by the ids along it. Unknown ids are passed over. */
export function sortGraph<Node extends GraphNode>(nodes: readonly Node[]): { order: Node[]; cycles: string[][] } {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const finished = new Set<Node>()
  const trail: string[] = []
  const cycles: string[][] = []
  const visit = (node: Node | undefined): void => {
    if (!node || finished.has(node)) return
    const start = trail.indexOf(node.id)
    if (start >= 0) return void cycles.push(trail.slice(start))
    trail.push(node.id)
    for (const id of node.dependsOn) visit(byId.get(id))
    trail.pop()
    finished.add(node)
  }
  for (const node of byId.values()) visit(node)
  return { order: [...finished], cycles }
}

/** For each task, how many tasks lie on the longest chain that starts with it. */
export function remainingPaths(nodes: readonly GraphNode[]): Map<string, number> {
  const lengths = new Map<string, number>()
  for (const node of sortGraph(nodes).order.toReversed()) {
    const length = lengths.get(node.id) ?? 1
    lengths.set(node.id, length)
    for (const id of node.dependsOn) lengths.set(id, Math.max(lengths.get(id) ?? 1, length + 1))
  }
  return lengths
}

/** The ids along one longest chain, first task first. */
export function criticalPath(nodes: readonly GraphNode[]): string[] {
  const lengths = remainingPaths(nodes)
  const longest = Math.max(0, ...nodes.map((node) => lengths.get(node.id) ?? 0))
  const byLength = Map.groupBy(nodes, (node) => lengths.get(node.id))
  const path: string[] = []
  for (let length = longest; length > 0; length--) {
    const previous = path.at(-1)
    const next = byLength.get(length)?.find((node) => previous === undefined || node.dependsOn.includes(previous))
    if (next) path.push(next.id)
  }
  return path
}

/** All that depends on `id`, however indirectly, nearest first. */
export function descendantsOf<Node extends GraphNode>(nodes: readonly Node[], id: string): Node[] {
  const reached = new Map<string, Node | undefined>([[id, undefined]])
  for (const from of reached.keys()) {
    for (const node of nodes) if (node.dependsOn.includes(from) && !reached.has(node.id)) reached.set(node.id, node)
  }
  return [...reached.values()].filter((node) => node !== undefined)
}
