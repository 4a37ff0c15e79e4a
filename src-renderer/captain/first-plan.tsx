// In place of the graph, until there is a plan to draw.
import { Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { captainsWork } from '#shared/run/captain.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { CommandMenu } from '../components/command-controls.tsx'
import { EmptyState } from '../components/layout.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { hasEnded } from '../run/standing.ts'
import { ConversationTab } from '../task/conversation/conversation-tab.tsx'
import { Messages } from '../task/messages.tsx'
import { taskCommands } from '../task/task-commands.ts'
import { TaskFacts, useTaskNews } from '../task/task-summary.tsx'
import { useText } from '../text/use-text.ts'

export function FirstPlan({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const task = captainsWork(run)
  if (task && !hasEnded(run)) return <CaptainAtWork run={run} task={task} />
  const hint = t(hasEnded(run) ? 'captain.firstPlan.endedHint' : 'captain.firstPlan.noneHint')
  return (
    <div className="grow">
      <EmptyState icon={Workflow} title={t('captain.firstPlan.none')} hint={hint} />
    </div>
  )
}

function CaptainAtWork({ run, task }: { run: Run; task: Task }): ReactNode {
  const text = useText()
  const { t } = text
  const summary = useTaskNews(run.id, run.dsh, task.id)
  return (
    <section aria-label={t('captain.firstPlan.label')} className="mx-auto flex min-h-0 w-full max-w-3xl grow flex-col">
      <header className="flex items-start gap-2 border-b px-4 py-3">
        <StatusIcon status={summary?.status ?? 'idle'} className="mt-0.75" />
        <div className="min-w-0 grow">
          <h2 className="font-semibold">{t('captain.firstPlan.title')}</h2>
          <p className="text-small text-muted">{t('captain.firstPlan.hint')}</p>
          <p className="truncate text-small text-muted">
            <TaskFacts task={task} />
            {summary && summary.status !== 'needs' && ` · ${summary.news}`}
          </p>
        </div>
        <CommandMenu label={t('ui.task.actions')} commands={taskCommands(text, run, task)} />
      </header>
      <div className="min-h-0 grow">
        <ConversationTab run={run} task={task} />
      </div>
      <Messages run={run} task={task} />
    </section>
  )
}
