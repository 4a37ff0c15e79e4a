import { SquareDashed } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Phase } from '#shared/run/phases.ts'
import type { Run } from '#shared/run/run.ts'
import { EmptyState } from '../components/layout.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { SidePanel } from '../run/side-panel.tsx'
import { openTask } from '../state/navigation.ts'
import { TaskFacts, TaskOutcome, useTaskNews } from '../task/task-summary.tsx'
import { useText } from '../text/use-text.ts'
import { PHASE_STATUS, phaseName } from './phase-words.ts'

export function PhasePanel({ run, phase: { name, state, tasks } }: { run: Run; phase: Phase }): ReactNode {
  const text = useText()
  const { t } = text
  return (
    <SidePanel
      run={run.id}
      title={phaseName(text, name)}
      status={PHASE_STATUS[state]}
      caption={t(`captain.phases.state.${state}`)}
    >
      <div className="mt-2 min-h-0 grow overflow-y-auto border-t p-2">
        {tasks.length === 0 && (
          <EmptyState
            icon={SquareDashed}
            title={t('captain.phases.empty')}
            hint={t(state === 'pending' ? 'captain.phases.toCome' : 'captain.phases.leftOut')}
          />
        )}
        {tasks.map(({ id }) => (
          <TaskRow key={id} run={run} id={id} />
        ))}
      </div>
    </SidePanel>
  )
}

function TaskRow({ run, id }: { run: Run; id: string }): ReactNode {
  const { t } = useText()
  const summary = useTaskNews(run.id, run.dsh, id)
  if (!summary) return null
  const { task, status, news } = summary
  return (
    <button
      type="button"
      onClick={() => openTask(run.id, id)}
      className="flex w-full gap-2 rounded-md p-2 text-left hover:bg-hover"
    >
      <StatusIcon status={status} label={t(`taskState.${task.state}`)} className="mt-0.75" />
      <span className="min-w-0">
        <span className="block font-semibold">{task.title}</span>
        <span className="line-clamp-2 text-small text-muted">
          <TaskFacts task={task} /> · {news ?? <TaskOutcome task={task} />}
        </span>
      </span>
    </button>
  )
}
