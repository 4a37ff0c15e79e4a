import type { ReactNode } from 'react'
import type { Contract } from '#shared/plan/plan.ts'
import type { TaskTab } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'

interface TaskLinkProps {
  run: string
  task: Pick<Contract, 'id' | 'title'>
  tab?: TaskTab
}

/** Opens the task beside whichever tab of the run is showing. */
export function TaskLink({ run, task, tab }: TaskLinkProps): ReactNode {
  return (
    <button
      type="button"
      onClick={() => navigate({ screen: 'run', run, panel: { kind: 'task', task: task.id, tab } })}
      className="text-left underline decoration-wire underline-offset-2"
    >
      {task.title}
    </button>
  )
}
