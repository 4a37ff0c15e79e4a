import { ExternalLink } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type DshName, sessionLink } from '#shared/dsh.ts'
import { IconButton } from '../../components/button.tsx'
import { invoke } from '../../state/commands.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useText } from '../../text/use-text.ts'

export interface DshSession {
  dsh: DshName
  id: string
  parent?: string
}

/** Where DSH cannot be opened at a session, it copies the id, and says so until the focus moves on. */
export function OpenInDsh({ session }: { session: DshSession }): ReactNode {
  const { t } = useText()
  const link = useSnapshot(({ dsh }) => (session.dsh === 'user' ? sessionLink(dsh, session) : undefined))
  const [isCopied, setCopied] = useState(false)
  const label = t('conversation.openInDsh')
  const perform = async (): Promise<void> => {
    if (link) return void window.open(link, '_blank', 'noopener,noreferrer')
    await navigator.clipboard.writeText(session.id)
    setCopied(true)
  }
  return (
    <>
      <IconButton
        icon={ExternalLink}
        className="ml-1"
        label={label}
        onClick={() => invoke({ id: `open ${session.id}`, label, icon: ExternalLink, perform })}
        onBlur={() => setCopied(false)}
      />
      {isCopied && (
        <output className="absolute top-full right-2 z-10 mt-1 max-w-72 rounded-md border bg-card px-2.5 py-1.5 whitespace-normal text-ink shadow-md">
          {t('conversation.idCopied')}
        </output>
      )}
    </>
  )
}
