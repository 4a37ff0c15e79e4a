// A card that a member has, shown through its run's own parts.
import { Tabs } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import type { CardDetail } from '#shared/api/board.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { TaskChanges } from '../../changes/task-changes.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { useRun } from '../../state/live-runs.ts'
import { ChecksTab } from '../../task/checks-tab.tsx'
import { ConversationTab } from '../../task/conversation/conversation-tab.tsx'
import { Messages } from '../../task/messages.tsx'
import { useText } from '../../text/use-text.ts'
import { CardForm } from './card-form.tsx'
import { CardReport } from './card-report.tsx'

const TABS = ['report', 'conversation', 'changes', 'checks', 'card'] as const
const SCROLLS = 'relative min-h-0 grow space-y-4 overflow-y-auto p-4 -outline-offset-2'

export function CardRun({ id, detail }: { id: string; detail: CardDetail }): ReactNode {
  const { t } = useText()
  const { run, refusal } = useRun(id)
  const [chosen, choose] = useState<string>()
  // After a reopening, that is the repair.
  const task = run?.tasks.at(-1)
  if (!run || !task) return <Problems refusal={refusal} />
  const { column } = detail.row
  const isAtWork = column === 'doing' && task.attempt !== undefined && !isFinished(task)
  return (
    <>
      <Tabs.Root
        value={chosen ?? (isAtWork ? 'conversation' : 'report')}
        onValueChange={choose}
        className="flex min-h-0 grow flex-col"
      >
        <Tabs.List aria-label={detail.card.title} className="flex gap-x-[clamp(0.4rem,3%,1.25rem)] border-b px-4">
          {TABS.map((name) => (
            <Tabs.Trigger key={name} value={name} className="tab flex items-center gap-1 py-1.5">
              {name === 'report' && column === 'needs' && <StatusIcon status="needs" />}
              {t(name === 'report' || name === 'card' ? `board.tab.${name}` : `ui.task.tab.${name}`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value="report" className={SCROLLS}>
          <CardReport card={detail.card} run={run} task={task} />
        </Tabs.Content>
        <Tabs.Content value="conversation" tabIndex={-1} className="min-h-0 grow outline-none">
          <ConversationTab run={run} task={task} />
        </Tabs.Content>
        <Tabs.Content value="changes" tabIndex={-1} className="min-h-0 flex-1 outline-none">
          <TaskChanges run={run} task={task} />
        </Tabs.Content>
        <Tabs.Content value="checks" className={SCROLLS}>
          <ChecksTab run={id} task={task} />
        </Tabs.Content>
        <Tabs.Content
          value="card"
          tabIndex={-1}
          className="-mt-px flex min-h-0 grow flex-col outline-none empty:hidden"
        >
          <CardForm detail={detail} />
        </Tabs.Content>
      </Tabs.Root>
      <Messages run={run} task={task} />
    </>
  )
}
