// Where each card is drawn.
import { sortGraph } from '#shared/plan/graph.ts'
import type { Contract, Plan, Position } from '#shared/plan/plan.ts'
import { arrange, type Places } from '../../run/graph/arrange.ts'
import type { Layout, LayoutRequest } from '../../run/graph/layout.ts'
import { DELIVERY_NODE, directionFor, type ShapeNode, shapeOf, taskOfNode } from '../../run/graph/shape.ts'
import type { Sheet } from './store.ts'

export function placeOf({ id, position }: Contract, spots: Places): Position {
  return position ?? spots.get(id) ?? { x: 0, y: 0 }
}

function knownPlaces({ tasks }: Plan, spots?: Places): Places {
  return new Map(tasks.flatMap(({ id, position = spots?.get(id) }) => (position ? [[id, position] as const] : [])))
}

/** Finds room for the tasks that have no place yet, and moves no other. */
export function spotsFor({ plan, direction, spots }: Sheet): Places {
  if (plan.tasks.every(({ id, position }) => position ?? spots.has(id))) return spots
  return arrange(plan.tasks, direction, knownPlaces(plan, spots))
}

/** Lays the plan out as the run's own graph would be, around the cards that a person has placed. */
export async function layOutPlan(plan: Plan): Promise<Pick<Sheet, 'direction' | 'spots'>> {
  const shape = shapeOf(withoutFaultyLinks(plan))
  const direction = directionFor(shape)
  const { cards } = await inWorker({ shape: shape.map(({ id, dependsOn }) => ({ id, dependsOn })), direction })
  const suggested = cards
    .filter(({ id }) => id !== DELIVERY_NODE)
    .map(({ id, x, y }) => [taskOfNode(id), { x, y }] as const)
  return { direction, spots: arrange(plan.tasks, direction, knownPlaces(plan), new Map(suggested)) }
}

/** A draft may hold cycles and unknown ids, which no layout can follow. */
function withoutFaultyLinks({ tasks }: Plan): ShapeNode[] {
  const ranks = new Map(sortGraph(tasks).order.map(({ id }, rank) => [id, rank]))
  const rankOf = (id: string): number => ranks.get(id) ?? Infinity
  return tasks.map((task) => ({ ...task, dependsOn: task.dependsOn.filter((id) => rankOf(id) < rankOf(task.id)) }))
}

function inWorker(request: LayoutRequest): Promise<Layout> {
  const worker = new Worker(new URL('../../run/graph/layout.worker.ts', import.meta.url), { type: 'module' })
  return new Promise<Layout>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Layout>) => resolve(data))
    worker.addEventListener('error', ({ message }) => reject(new Error(message)))
    worker.postMessage(request)
  }).finally(() => worker.terminate())
}

/** Once a person has placed any card, the picture is theirs, and the run shows all of it as they left it. */
export function asDrawn({ plan, spots }: Sheet): Plan {
  if (!plan.tasks.some(({ position }) => position)) return plan
  return { ...plan, tasks: plan.tasks.map((task) => ({ ...task, position: placeOf(task, spots) })) }
}
