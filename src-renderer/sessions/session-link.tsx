import type { ReactNode } from 'react'
import type { SessionList } from '#shared/sessions.ts'
import { hrefOf } from '../state/location.ts'
import { useLocation } from '../state/navigation.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

interface SessionLinkProps {
  session: string
  position?: number
  title: string
  facts: string
  children?: ReactNode
}

export function SessionLink({ session, position, title, facts, children }: SessionLinkProps): ReactNode {
  const { t } = useText()
  const href = hrefOf({ screen: 'sessions', session, position })
  const isCurrent = useLocation((here) => hrefOf(here) === href)
  return (
    <a
      href={href}
      aria-current={isCurrent ? 'page' : undefined}
      className="block rounded-md px-2.5 py-1.5 -outline-offset-2 hover:bg-hover aria-[current]:bg-hover"
    >
      <span className="block truncate font-medium">{title || t('sessions.untitled')}</span>
      {children}
      <span className="block truncate text-small text-muted">{facts}</span>
    </a>
  )
}

export function IndexStatus({ pending, faulty }: Pick<SessionList, 'pending' | 'faulty'>): ReactNode {
  const { t } = useText()
  return (
    <output className="block px-2.5 pb-1 text-small text-muted empty:hidden">
      {joinFacts(
        pending > 1 && t('sessions.indexing', { count: pending }),
        faulty > 0 && t('sessions.faulty', { count: faulty }),
      )}
    </output>
  )
}
