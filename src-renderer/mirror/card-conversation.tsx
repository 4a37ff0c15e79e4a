// The session of a mirrored task's owner, opened where the task was assigned.
import { MessagesSquare } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { MirroredTask } from '#shared/mirror.ts'
import { EmptyState } from '../components/layout.tsx'
import { Segmented } from '../components/segmented.tsx'
import { call } from '../engine/connection.ts'
import { SessionView } from '../sessions/session-view.tsx'
import { useReplica } from '../state/use-replica.ts'
import { useText } from '../text/use-text.ts'

export function CardConversation({ task: { sessions, attemptId } }: { task: MirroredTask }): ReactNode {
  const { t } = useText()
  const [chosen, choose] = useState<string>()
  const session = sessions.find((one) => one === chosen) ?? sessions.at(-1)
  if (session === undefined)
    return <EmptyState icon={MessagesSquare} title={t('mirror.screen.unowned')} hint={t('mirror.screen.unownedHint')} />
  const options = sessions.map((value, index) => ({ value, label: t('mirror.screen.session', { number: index + 1 }) }))
  return (
    <div className="flex h-full flex-col">
      {options.length > 1 && (
        <div className="shrink-0 overflow-x-auto px-4 pt-2">
          <Segmented label={t('mirror.screen.sessions')} value={session} options={options} onChange={choose} />
        </div>
      )}
      <div className="min-h-0 grow">
        {attemptId === undefined ? (
          <SessionView session={session} />
        ) : (
          <FromAssignment key={`${session} ${attemptId}`} session={session} attemptId={attemptId} />
        )}
      </div>
    </div>
  )
}

function FromAssignment({ session, attemptId }: { session: string; attemptId: string }): ReactNode {
  const { value: positions, refusal } = useReplica(
    useMemo(
      () => ({ read: () => call('findMessages', { place: { session }, text: attemptId }) }),
      [session, attemptId],
    ),
  )
  // If the search fails, the session is still worth showing, and says for itself what is wrong with it.
  return (positions ?? refusal) && <SessionView session={session} position={positions?.[0]} />
}
