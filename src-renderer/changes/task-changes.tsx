import { Maximize2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Run, Task } from '#shared/run/run.ts'
import { IconButton } from '../components/button.tsx'
import { navigate } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'
import { ChangesView } from './changes-view.tsx'

/** The Changes tab of a task's panel. */
export function TaskChanges({ run, task }: { run: Run; task: Task }): ReactNode {
  const { t } = useText()
  const enlarge = (): void => navigate({ screen: 'run', run: run.id, view: { tab: 'changes', task: task.id } })
  return (
    <ChangesView run={run} task={task}>
      <IconButton
        icon={Maximize2}
        label={t('changes.enlarge')}
        onClick={enlarge}
        className="order-last -mr-2 ml-auto"
      />
    </ChangesView>
  )
}
