// A card that a member has, shown through its run's own parts.
import { type ReactNode, useState } from 'react'
import type { CardDetail } from '#shared/api/board.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { TaskChanges } from '../../changes/task-changes.tsx'
import { type PanelTab, PanelTabs } from '../../components/panel-tabs.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { useRun } from '../../state/live-runs.ts'
import { ChecksTab } from '../../task/checks-tab.tsx'
import { ConversationTab } from '../../task/conversation/conversation-tab.tsx'
import { Messages } from '../../task/messages.tsx'
import { useText } from '../../text/use-text.ts'
import { CardForm } from './card-form.tsx'
import { CardReport } from './card-report.tsx'

export function CardRun({ id, detail }: { id: string; detail: CardDetail }): ReactNode {
  const { t } = useText()
  const { run, refusal } = useRun(id)
  const [chosen, choose] = useState<string>()
  // After a reopening, that is the repair.
  const task = run?.tasks.at(-1)
  if (!run || !task) return <Problems refusal={refusal} />
  const { column } = detail.row
  const isAtWork = column === 'doing' && task.attempt !== undefined && !isFinished(task)
  const ofTask = { run, task }
  const tabs: PanelTab[] = [
    {
      name: 'report',
      label: (
        <>
          {column === 'needs' && <StatusIcon status="needs" />}
          {t('board.tab.report')}
        </>
      ),
      content: <CardReport card={detail.card} {...ofTask} />,
    },
    {
      name: 'conversation',
      label: t('ui.task.tab.conversation'),
      content: <ConversationTab {...ofTask} />,
      fills: true,
    },
    { name: 'changes', label: t('ui.task.tab.changes'), content: <TaskChanges {...ofTask} />, fills: true },
    { name: 'checks', label: t('ui.task.tab.checks'), content: <ChecksTab run={id} task={task} /> },
    {
      name: 'card',
      label: t('board.tab.card'),
      content: (
        <div className="-mt-px flex h-full flex-col">
          <CardForm detail={detail} />
        </div>
      ),
      fills: true,
    },
  ]
  const open = chosen ?? (isAtWork ? 'conversation' : 'report')
  return (
    <>
      <PanelTabs label={detail.card.title} tabs={tabs} value={open} onChange={choose} />
      <Messages run={run} task={task} />
    </>
  )
}
