// Which of a plan's tasks could be under way at the same time.
import { type GraphNode, sortGraph } from './graph.ts'
import type { Contract } from './plan.ts'
import { scopesOverlap } from './scope.ts'

/** For each task in dependency order, a flag for each task that it waits for, however indirectly. */
function ancestry<Node extends GraphNode>(nodes: readonly Node[]): { node: Node; waitsFor: Uint8Array }[] {
  const rows = new Map<string, { node: Node; index: number; waitsFor: Uint8Array }>()
  for (const [index, node] of sortGraph(nodes).order.entries()) {
    const waitsFor = new Uint8Array(index)
    for (const parent of node.dependsOn.flatMap((id) => rows.get(id) ?? [])) {
      waitsFor[parent.index] = 1
      for (let earlier = 0; earlier < parent.index; earlier++) if (parent.waitsFor[earlier]) waitsFor[earlier] = 1
    }
    rows.set(node.id, { node, index, waitsFor })
  }
  return [...rows.values()]
}

/**
 * The most tasks of which none waits for another. That can be more than any one layer holds, as tasks take unequal
 * times. By Dilworth's theorem it is the fewest chains that cover the graph, which a bipartite matching finds.
 */
export function peakParallelism(nodes: readonly GraphNode[]): number {
  const rows = ancestry(nodes)
  const followerOf = new Map<number, number>()
  const tried = new Set<number>()
  const joinChain = (task: number): boolean => {
    const waitsFor = rows[task]?.waitsFor ?? new Uint8Array()
    let earlier = waitsFor.findLastIndex((flag, other) => flag === 1 && !followerOf.has(other))
    if (earlier < 0) earlier = waitsFor.findLastIndex((flag, other) => flag === 1 && canBeFreed(other))
    if (earlier >= 0) followerOf.set(earlier, task)
    return earlier >= 0
  }
  const canBeFreed = (task: number): boolean => {
    if (tried.has(task)) return false
    tried.add(task)
    return joinChain(followerOf.get(task) ?? -1)
  }
  // What a failed search tried is of no use to the next one either.
  for (const task of rows.keys()) if (joinChain(task)) tried.clear()
  return rows.length - followerOf.size
}

export interface Overlap {
  tasks: [string, string]
  /** One pattern of each that could cover the same path. */
  patterns: [string, string]
}

/** Pairs that will take turns only because of their write scopes. `candidates` says who may take each task. */
export function* overlappingScopes(
  tasks: readonly Contract[],
  candidates: ReadonlyMap<string, readonly string[]>,
): Generator<Overlap> {
  const writers = ancestry(tasks)
    .map(({ node, waitsFor }, index) => {
      const [member, another] = candidates.get(node.id) ?? []
      return { node, waitsFor, index, stems: node.inScope.map(stemOf), onlyMember: another ? undefined : member }
    })
    .filter(({ node }) => node.kind !== 'review' && node.inScope.length > 0)

  for (const later of writers) {
    for (const earlier of writers) {
      if (earlier === later) break
      if (later.waitsFor[earlier.index] || (later.onlyMember && later.onlyMember === earlier.onlyMember)) continue
      // Comparing globs is slow, and most pairs part ways at a folder.
      if (!earlier.stems.some((a) => later.stems.some((b) => a.startsWith(b) || b.startsWith(a)))) continue
      const patterns = meetingPatterns(earlier.node, later.node)
      if (patterns) yield { tasks: [earlier.node.id, later.node.id], patterns }
    }
  }
}

/** The folders before the first wildcard. */
function stemOf(pattern: string): string {
  return pattern.replace(/[^/]*[*?[\]{}()].*/s, '')
}

function meetingPatterns(left: Contract, right: Contract): Overlap['patterns'] | undefined {
  return left.inScope
    .flatMap((a) => right.inScope.map((b): Overlap['patterns'] => [a, b]))
    .find(([a, b]) => scopesOverlap({ ...left, inScope: [a] }, { ...right, inScope: [b] }))
}
