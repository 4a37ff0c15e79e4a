import { ArrowLeft, MessagesSquare } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { IconButton } from '../components/button.tsx'
import { CopyButton } from '../components/copy-button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { navigate } from '../state/navigation.ts'
import { ConversationView } from '../task/conversation/conversation-view.tsx'
import { useExcerpt } from '../task/conversation/use-excerpt.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

interface SessionViewProps {
  session: string
  /** Of a message to open at. */
  position?: number
}

export function SessionView({ session, position }: SessionViewProps): ReactNode {
  return <OpenSession key={`${position} ${session}`} session={session} position={position} />
}

function OpenSession({ session, position }: SessionViewProps): ReactNode {
  const { t } = useText()
  const reading = useExcerpt(
    useMemo(() => ({ session }), [session]),
    position,
  )
  const { title, cwd, parent, fault } = reading.held?.summary ?? {}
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
      <ConversationView
        reading={reading}
        session={{ dsh: 'user', id: session, parent: parent ?? undefined }}
        folder={cwd}
      >
        <EmptyState icon={MessagesSquare} title={t('sessions.silent')} hint={t('sessions.silentHint')} />
      </ConversationView>
    </article>
  )
}
