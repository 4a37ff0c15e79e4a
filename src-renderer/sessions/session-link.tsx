import type { ReactNode } from 'react'
import { StatusIcon } from '../components/status-icon.tsx'
import { type AppLocation, hrefOf } from '../state/location.ts'
import { useLocation } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'

interface SessionLinkProps {
  to: AppLocation
  title: string
  facts: string
  isRunning?: boolean
  children?: ReactNode
}

export function SessionLink({ to, title, facts, isRunning, children }: SessionLinkProps): ReactNode {
  const { t } = useText()
  const href = hrefOf(to)
  const isCurrent = useLocation((here) => hrefOf(here) === href)
  return (
    <a
      href={href}
      aria-current={isCurrent ? 'page' : undefined}
      className="block rounded-md px-2.5 py-1.5 -outline-offset-2 hover:bg-hover aria-[current]:bg-hover"
    >
      <span className="flex items-center justify-between gap-1.5">
        <span className="truncate font-medium">{title || t('sessions.untitled')}</span>
        {isRunning && <StatusIcon status="active" label={t('sessions.isRunning')} className="shrink-0" />}
      </span>
      {children}
      <span title={facts} className="block truncate text-small text-muted">
        {facts}
      </span>
    </a>
  )
}
