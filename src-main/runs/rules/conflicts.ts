// Members resolve conflicts in one file in turn. Side by side, each landing would undo the work of all the others.
import { pendingHandIn } from '#shared/run/lookup.ts'
import { movingTasks } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'

/** The files in which a hand-in could not be merged onto a commit. */
export interface Contest {
  onto: string
  paths: string[]
}

/** One whose own work no longer fits `onto` is not waited for, so no two ever wait for each other. */
export function isBeingResolved(run: Run, { onto, paths }: Contest): boolean {
  const contested = new Set(paths)
  const hasConflicted = ({ attempt }: Task): boolean =>
    !!attempt?.handIns.some(
      ({ objection }) => objection?.kind === 'conflict' && objection.paths.some((file) => contested.has(file)),
    )
  return movingTasks(run).some((task) => hasConflicted(task) && (pendingHandIn(task)?.work?.base ?? onto) === onto)
}
