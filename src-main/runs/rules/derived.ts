// What every task that the engine adds starts from.
import type { TaskKind } from '#shared/plan/plan.ts'
import { newTask } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'

export function blankTask(id: string, title: string, kind: TaskKind): Task {
  const lists = { acceptance: [], inScope: [], outOfScope: [], verify: [], dependsOn: [], reviews: [] }
  return newTask({ id, title, kind, needsAcceptance: false, ...lists }, [])
}

export function freeId(run: Run, stem: string, from: number): { id: string; round: number } {
  let round = from
  while (run.tasks.some((task) => task.id === `${stem}-${round}`)) round++
  return { id: `${stem}-${round}`, round }
}
