import { ArrowLeft, MessagesSquare } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import type { ApiOutput } from '#shared/api/api.ts'
import { IconButton } from '../components/button.tsx'
import { CopyButton } from '../components/copy-button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { navigate } from '../state/navigation.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { ConversationView } from '../task/conversation/conversation-view.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

function sessionQuery(session: string): Query<ApiOutput<'getSession'>> {
  return {
    async read(held = { messages: [] }) {
      const { summary, messages } = await call('getSession', { session, from: held.messages.length })
      return { summary, messages: held.messages.concat(messages) }
    },
    apply: (held, change) => (change.type === 'session' && change.session === session ? 'stale' : held),
  }
}

export function SessionView({ session, position }: { session: string; position?: number }): ReactNode {
  const { t } = useText()
  const { value, refusal } = useReplica(useMemo(() => sessionQuery(session), [session]))
  const { title, cwd, fault } = value?.summary ?? {}
  return (
    <article className="flex h-full min-w-0 grow flex-col">
      <header className="flex items-center gap-2 border-b px-4 py-2.5">
        <IconButton
          icon={ArrowLeft}
          label={t('sessions.back')}
          className="lg:hidden"
          onClick={() => navigate({ screen: 'sessions' })}
        />
        <div className="min-w-0 grow">
          <h2 className="truncate font-semibold">{title || session}</h2>
          <p className="truncate text-small text-muted">{joinFacts(!!fault && t(`sessions.fault.${fault}`), cwd)}</p>
        </div>
        <CopyButton label={t('sessions.copyId')} text={session} />
      </header>
      <div className="px-4 pt-3 empty:hidden">
        <Problems refusal={refusal} />
      </div>
      {value && (
        <ConversationView key={position} messages={value.messages} folder={cwd} opensAt={position}>
          <EmptyState icon={MessagesSquare} title={t('sessions.silent')} hint={t('sessions.silentHint')} />
        </ConversationView>
      )}
    </article>
  )
}
