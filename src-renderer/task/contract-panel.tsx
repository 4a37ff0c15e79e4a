// For a task that has nothing but its contract: an approval, or one that a change to the plan adds or has removed.
import type { ReactNode } from 'react'
import type { Run, Task } from '#shared/run/run.ts'
import { drawnDiff } from '../captain/plan-diff.ts'
import { CommandMenu } from '../components/command-controls.tsx'
import { SidePanel } from '../run/side-panel.tsx'
import { useText } from '../text/use-text.ts'
import { ContractTab } from './contract-tab.tsx'
import { RemedyButton } from './remedy-button.tsx'
import { taskCommands } from './task-commands.ts'
import { TaskOutcome, useTaskNews } from './task-summary.tsx'

export function ContractPanel({ run, task }: { run: Run; task: Task }): ReactNode {
  const text = useText()
  const { t } = text
  const summary = useTaskNews(run.id, run.dsh, task.id)
  const absence = drawnDiff(run)?.tasks.get(task.id)?.after ? 'captain.diff.ifApproved' : 'captain.diff.gone'
  return (
    <SidePanel
      run={run.id}
      title={task.title}
      status={summary?.status ?? 'idle'}
      caption={summary ? (summary.news ?? <TaskOutcome task={task} />) : t(absence)}
      menu={summary && <CommandMenu label={t('ui.task.actions')} commands={taskCommands(text, run, task)} />}
      action={
        summary?.remedy && (
          <RemedyButton run={run.id} dsh={run.dsh} task={task.id} title={task.title} remedy={summary.remedy} />
        )
      }
    >
      <div
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
        tabIndex={0}
        className="relative mt-2 min-h-0 grow space-y-5 overflow-y-auto border-t p-4 -outline-offset-2"
      >
        <ContractTab run={run} task={task} />
      </div>
    </SidePanel>
  )
}
