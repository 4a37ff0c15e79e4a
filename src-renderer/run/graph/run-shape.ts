// The cards of a run: its plan, one for all of the captain's work, and those of a change that waits for approval.
import { isCaptains } from '#shared/run/captain.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { drawnDiff } from '../../captain/plan-diff.ts'
import { foldedTasks, foldsOf } from '../../rounds/folds.ts'
import { type ShapeNode, shapeOf } from './shape.ts'

export function shapeOfRun(run: Run): ShapeNode[] {
  const changes = drawnDiff(run)?.tasks ?? new Map<string, never>()
  const known = new Set(run.tasks.map(({ id }) => id))
  const absent = [...changes.values()].filter(({ name }) => !known.has(name))
  const [coming, gone] = [absent.filter(({ after }) => after), absent.filter(({ after }) => !after)]
  const planned = [...run.tasks.filter((task) => !isCaptains(task)), ...coming.map(({ task }) => task)]
  const cards = foldedTasks([
    ...planned.map((task): Task => ({ ...task, ...changes.get(task.id)?.after })),
    ...gone.map(({ task }) => task),
  ])

  // Cards that a person has placed leave no room before them, so there the captain stands apart.
  const captain = run.tasks.find(isCaptains)?.id
  const head = captain === undefined || cards.some(({ position }) => position) ? [] : [captain]
  const drawn = new Set(cards.map(({ id }) => id))
  const wired = cards.map(({ id, dependsOn, position }) => {
    const after = dependsOn.filter((other) => drawn.has(other))
    return { id, position, dependsOn: after.length > 0 ? after : head }
  })
  const aside = [
    ...(captain === undefined ? [] : [captain]),
    ...[...changes.values()].filter(({ after }) => !after).map(({ name }) => name),
  ]
  return shapeOf(captain === undefined ? wired : [{ id: captain, dependsOn: [] }, ...wired], new Set(aside))
}

/** The task whose card shows this one. */
export function hostOf({ tasks }: Run, id: string): string {
  const captains = tasks.filter(isCaptains).map((task) => task.id)
  return (captains.includes(id) ? captains[0] : foldsOf(tasks).hosts.get(id)) ?? id
}
