// How a draft is stored, and the ways into the editor. Screens import this without loading the editor itself.
import type { Site } from '#shared/plan/fields.ts'
import type { Plan, Position } from '#shared/plan/plan.ts'
import type { Problem } from '#shared/problem.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { call } from '../engine/connection.ts'
import type { Direction } from '../run/graph/shape.ts'
import { navigate } from '../state/navigation.ts'
import type { Base } from './state/store.ts'

export interface DraftContent {
  plan: Plan
  base?: Base
  conflicts?: Site[]
  leftOut?: Problem[]
  layout?: { direction: Direction; spots: [string, Position][] }
  /** The page that saved it last. */
  writer?: string
}

export function randomId(): string {
  return crypto.randomUUID().slice(0, 8)
}

export async function editNewPlan(workspace: string, content: DraftContent): Promise<void> {
  const id = randomId()
  await call('putDraft', { id, workspace, goal: content.plan.goal, content })
  navigate({ screen: 'editor', draft: id })
}

/** Each window has a draft of its own for a run, and comes back to it. */
export function editRun(run: string): void {
  const key = `draft:${run}`
  const draft = sessionStorage.getItem(key) ?? randomId()
  sessionStorage.setItem(key, draft)
  navigate({ screen: 'editor', draft, run })
}

/** A run's plan, or an edit of it, without the tasks that the engine added. */
export function planForAnotherRun(run: Run, plan: Plan = planOf(run)): Plan {
  const derived = new Set(run.tasks.filter((task) => task.derived).map(({ id }) => id))
  const planned = (ids: string[]): string[] => ids.filter((id) => !derived.has(id))
  const tasks = plan.tasks
    .filter(({ id }) => !derived.has(id))
    .map((task) => ({ ...task, dependsOn: planned(task.dependsOn), reviews: planned(task.reviews) }))
  return { ...plan, tasks }
}
