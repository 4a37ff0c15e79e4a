// The shape of a run's graph: all that its layout depends on, and nothing that changes as tasks move.
import { criticalPath, type GraphNode, remainingPaths } from '#shared/plan/graph.ts'
import type { Position } from '#shared/plan/plan.ts'
import type { Panel } from '../../state/location.ts'

export const CARD = { width: 244, height: 70 }

/** Tasks' nodes are prefixed, so no task id can be taken for this one. */
export const DELIVERY_NODE = 'delivery'
const TASK_PREFIX = 'task:'

export function nodeOf(panel: Panel): string {
  if (panel.kind === 'member' || panel.kind === 'phase') return ''
  return panel.kind === 'delivery' ? DELIVERY_NODE : TASK_PREFIX + panel.task
}

export function taskOfNode(node: string): string {
  return node.slice(TASK_PREFIX.length)
}

export interface ShapeNode extends GraphNode {
  /** Where a person put it. */
  position?: Position
}

/** Delivery follows every task but those `aside`. */
export function shapeOf(tasks: readonly ShapeNode[], aside: ReadonlySet<string> = new Set()): ShapeNode[] {
  const nodes = tasks.map(({ id, dependsOn, position }) => ({
    id: TASK_PREFIX + id,
    dependsOn: dependsOn.map((other) => TASK_PREFIX + other),
    position,
  }))
  const delivered = nodes.filter(({ id }) => !aside.has(taskOfNode(id)))
  const dependedOn = new Set(delivered.flatMap((node) => node.dependsOn))
  return [...nodes, { id: DELIVERY_NODE, dependsOn: delivered.map(({ id }) => id).filter((id) => !dependedOn.has(id)) }]
}

/** For each node on the critical path, the next one along it. */
export function criticalSteps(shape: readonly GraphNode[]): Map<string, string | undefined> {
  const path = criticalPath(shape)
  return new Map(path.map((id, index) => [id, path[index + 1]]))
}

export type Direction = 'right' | 'down'

export const GAPS: Record<Direction, { along: number; across: number }> = {
  right: { along: 44, across: 24 },
  down: { along: 38, across: 16 },
}

/** The canvas of a laptop with the task panel open. Fixed, so that the graph does not turn when the window changes. */
const USUAL_CANVAS = { width: 870, height: 700 }

/** The way that most wires between placed cards run, if there are any. */
export function placedDirection(shape: readonly ShapeNode[]): Direction | undefined {
  const places = new Map(shape.map(({ id, position }) => [id, position]))
  const votes = shape.flatMap(({ position: to, dependsOn }) =>
    dependsOn.flatMap((id) => {
      const from = places.get(id)
      return from && to ? Number(to.x - from.x >= CARD.width) - Number(to.y - from.y >= CARD.height) : []
    }),
  )
  if (votes.length === 0) return undefined
  return votes.reduce((sum, vote) => sum + vote) >= 0 ? 'right' : 'down'
}

/** Cards are wide, so all but short plans are drawn larger when they flow down. */
export function directionFor(shape: readonly ShapeNode[]): Direction {
  const levels = [...Map.groupBy(remainingPaths(shape).values(), (length) => length).values()]
  const depth = levels.length
  const breadth = Math.max(...levels.map((level) => level.length))
  const zoom = (width: number, height: number): number =>
    Math.min(1, USUAL_CANVAS.width / width, USUAL_CANVAS.height / height)
  const right = zoom(depth * (CARD.width + GAPS.right.along), breadth * (CARD.height + GAPS.right.across))
  const down = zoom(breadth * (CARD.width + GAPS.down.across), depth * (CARD.height + GAPS.down.along))
  return placedDirection(shape) ?? (right >= down ? 'right' : 'down')
}
