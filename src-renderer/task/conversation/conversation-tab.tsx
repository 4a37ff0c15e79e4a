import { MessagesSquare } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import type { Transcript } from '#shared/conversation.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Task } from '#shared/run/run.ts'
import { RunningCheck } from '../../checks/check-row.tsx'
import { EmptyState, Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { useActivity } from '../../state/live-runs.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'
import { useText } from '../../text/use-text.ts'
import { ConversationView } from './conversation-view.tsx'

function conversationQuery(run: string, task: string, attempt?: string): Query<Transcript> {
  return {
    async read(held = { messages: [] }) {
      const { messages } = await call('getConversation', { run, task, attempt, from: held.messages.length })
      return messages.length === 0 ? held : { messages: [...held.messages, ...messages] }
    },
    apply: (held, change) =>
      change.type === 'conversation' && change.run === run && change.task === task ? 'stale' : held,
  }
}

export function ConversationTab({ run, task }: { run: string; task: Task }): ReactNode {
  const session = task.attempt?.seat?.session
  return session === undefined ? (
    <Unseated run={run} task={task} />
  ) : (
    <Conversation key={`${task.attempt?.id} ${session}`} run={run} task={task} />
  )
}

function Conversation({ run, task }: { run: string; task: Task }): ReactNode {
  const attempt = task.attempt?.id
  const { value, refusal } = useReplica(
    useMemo(() => conversationQuery(run, task.id, attempt), [run, task.id, attempt]),
  )
  return (
    <div className="flex h-full flex-col">
      <div className="px-4 pt-3 empty:hidden">
        <Problems refusal={refusal} />
      </div>
      {value && (
        <ConversationView messages={value.messages} owner={{ run, task }} folder={task.attempt?.seat?.lane}>
          <NothingSaid task={task} />
        </ConversationView>
      )}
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
