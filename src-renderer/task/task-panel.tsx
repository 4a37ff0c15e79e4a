import { type ReactNode, useState } from 'react'
import { checksOf } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { CommandMenu } from '../components/command-controls.tsx'
import { onDemand } from '../components/on-demand.tsx'
import { PanelTabs } from '../components/panel-tabs.tsx'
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
  const contents = {
    conversation: { content: <ConversationTab run={run} task={shown} />, fills: true },
    contract: { content: <ContractTab run={run} task={task} /> },
    changes: { content: <TaskChanges run={run} task={task} />, fills: true },
    checks: { content: <ChecksTab run={run.id} task={shown} /> },
  }
  const tabs = TASK_TABS.map((name) => ({
    name,
    label: (
      <>
        {t(`ui.task.tab.${name}`)}
        {name === 'checks' && checks > 0 && <span className="font-normal text-muted">{checks}</span>}
      </>
    ),
    ...contents[name],
  }))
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
      <PanelTabs label={task.title} tabs={tabs} value={openTab} onChange={show}>
        {(openTab === 'conversation' || openTab === 'checks') && (
          <AttemptPicker task={task} value={attempt} onChange={setAttempt} />
        )}
      </PanelTabs>
      <Messages run={run} task={task} />
    </SidePanel>
  )
}
