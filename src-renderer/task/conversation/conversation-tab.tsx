import { MessagesSquare } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { isFinished } from '#shared/run/lookup.ts'
import type { Seat, Task } from '#shared/run/run.ts'
import { RunningCheck } from '../../checks/check-row.tsx'
import { EmptyState, Section } from '../../components/layout.tsx'
import { onDemand } from '../../components/on-demand.tsx'
import { useActivity } from '../../state/live-runs.ts'
import { useText } from '../../text/use-text.ts'
import type { Owner } from './owner.ts'
import { useExcerpt } from './use-excerpt.ts'

const ConversationView = onDemand(async () => ({ default: (await import('./conversation-view.tsx')).ConversationView }))

export function ConversationTab({ run, task }: Owner): ReactNode {
  const seat = task.attempt?.seat
  return seat ? (
    <Conversation key={`${task.attempt?.id} ${seat.session}`} run={run} task={task} seat={seat} />
  ) : (
    <Unseated run={run.id} task={task} />
  )
}

function Conversation({ run, task, seat }: Owner & { seat: Seat }): ReactNode {
  const attempt = task.attempt?.id
  const reading = useExcerpt(useMemo(() => ({ run: run.id, task: task.id, attempt }), [run.id, task.id, attempt]))
  const owner = useMemo(() => ({ run, task }), [run, task])
  return (
    <div className="flex h-full flex-col">
      <ConversationView reading={reading} session={{ dsh: run.dsh, id: seat.session }} owner={owner} folder={seat.lane}>
        <NothingSaid task={task} />
      </ConversationView>
    </div>
  )
}

function Unseated({ run, task }: { run: string; task: Task }): ReactNode {
  const { t } = useText()
  const activity = useActivity(run, task.id)
  if (activity?.kind !== 'prepare') return <NothingSaid task={task} />
  return (
    <div className="p-4">
      <Section title={t('ui.checks.preparation')}>
        <RunningCheck activity={activity} />
      </Section>
    </div>
  )
}

function NothingSaid({ task }: { task: Task }): ReactNode {
  const { t } = useText()
  const why = isFinished(task) ? 'never' : task.attempt ? 'starting' : 'unassigned'
  return (
    <EmptyState icon={MessagesSquare} title={t(`conversation.${why}.title`)} hint={t(`conversation.${why}.hint`)} />
  )
}
