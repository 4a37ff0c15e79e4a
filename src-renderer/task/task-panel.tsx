import { Tabs } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { checksOf } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { CommandMenu } from '../components/command-controls.tsx'
import { onDemand } from '../components/on-demand.tsx'
import { SidePanel } from '../run/side-panel.tsx'
import { TASK_TABS, type TaskTab } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'
import { AttemptNotes } from './attempt-notes.tsx'
import { asOfAttempt, AttemptPicker } from './attempt-picker.tsx'
import { ChecksTab } from './checks-tab.tsx'
import { ContractTab } from './contract-tab.tsx'
import { ConversationTab } from './conversation/conversation-tab.tsx'
import { Messages } from './messages.tsx'
import { RemedyButton } from './remedy-button.tsx'
import { taskCommands } from './task-commands.ts'
import { TaskFacts, TaskOutcome, useTaskNews } from './task-summary.tsx'

const TaskChanges = onDemand(async () => ({ default: (await import('../changes/task-changes.tsx')).TaskChanges }))

const SCROLLING_TAB = 'relative min-h-0 grow space-y-5 overflow-y-auto p-4 -outline-offset-2'

export function TaskPanel({ run, task, tab }: { run: Run; task: Task; tab?: TaskTab }): ReactNode {
  const text = useText()
  const { t } = text
  const summary = useTaskNews(run.id, run.dsh, task.id)
  // Settled when the panel opens, so that it does not change under a reader when the task starts.
  const [firstTab] = useState<TaskTab>(task.attempt ? 'conversation' : 'contract')
  const [attempt, setAttempt] = useState('')
  const shown = asOfAttempt(task, attempt)
  const checks = checksOf({ ...shown, earlier: [] }).length
  const openTab = tab ?? firstTab
  const show = (next: string): void =>
    navigate(
      { screen: 'run', run: run.id, panel: { kind: 'task', task: task.id, tab: next as TaskTab } },
      { replace: true },
    )
  const caption = (
    <>
      <TaskFacts task={task} />
      <br />
      {summary?.news ?? <TaskOutcome task={task} />}
    </>
  )
  const menu = <CommandMenu label={t('ui.task.actions')} commands={taskCommands(text, run, task)} />
  const remedy = summary?.remedy && (
    <RemedyButton run={run.id} dsh={run.dsh} task={task.id} title={task.title} remedy={summary.remedy} />
  )
  return (
    <SidePanel
      run={run.id}
      title={task.title}
      status={summary?.status ?? 'idle'}
      caption={caption}
      menu={menu}
      action={remedy}
    >
      <AttemptNotes run={run} task={shown} />
      <Tabs.Root value={openTab} onValueChange={show} className="flex min-h-0 grow flex-col">
        <Tabs.List aria-label={task.title} className="flex gap-x-[clamp(0.5rem,4%,1.25rem)] border-b px-4">
          {TASK_TABS.map((name) => (
            <Tabs.Trigger key={name} value={name} className="tab py-1.5">
              {t(`ui.task.tab.${name}`)}
              {name === 'checks' && checks > 0 && <span className="ml-1 font-normal text-muted">{checks}</span>}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {(openTab === 'conversation' || openTab === 'checks') && (
          <AttemptPicker task={task} value={attempt} onChange={setAttempt} />
        )}
        <Tabs.Content value="conversation" tabIndex={-1} className="min-h-0 grow outline-none">
          <ConversationTab run={run} task={shown} />
        </Tabs.Content>
        <Tabs.Content value="contract" className={SCROLLING_TAB}>
          <ContractTab run={run} task={task} />
        </Tabs.Content>
        <Tabs.Content value="changes" tabIndex={-1} className="min-h-0 flex-1 outline-none">
          <TaskChanges run={run} task={task} />
        </Tabs.Content>
        <Tabs.Content value="checks" className={SCROLLING_TAB}>
          <ChecksTab run={run.id} task={shown} />
        </Tabs.Content>
      </Tabs.Root>
      <Messages run={run} task={task} />
    </SidePanel>
  )
}
