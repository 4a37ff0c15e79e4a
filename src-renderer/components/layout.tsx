// The frames that screens and panels are made of.
import { clsx } from 'clsx'
import type { LucideIcon } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { type Status, StatusIcon } from './status-icon.tsx'

interface PageProps {
  title: string
  lead?: string
  action?: ReactNode
  children: ReactNode
}

export function Page({ title, lead, action, children }: PageProps): ReactNode {
  const page = useRef<HTMLDivElement>(null)
  // Keys scroll only what has the focus, or is around it.
  useEffect(() => {
    if (document.activeElement?.matches('main')) page.current?.focus()
  }, [])
  return (
    <div ref={page} data-pane tabIndex={-1} className="relative h-full scroll-pb-16 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-6 p-8 max-md:space-y-4 max-md:p-3">
        <header className="space-y-1">
          <div className="flex items-center justify-between gap-4">
            <h1 className="text-display font-semibold tracking-tight">{title}</h1>
            {action}
          </div>
          {lead && <p className="text-muted">{lead}</p>}
        </header>
        {children}
      </div>
    </div>
  )
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="space-y-1.5">
      <h3 className="text-small font-semibold text-muted">{title}</h3>
      {children}
    </section>
  )
}

interface EmptyStateProps {
  icon: LucideIcon
  title: string
  /** The next step, in words. */
  hint: string
  children?: ReactNode
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center gap-1 px-6 py-14 text-center">
      <Icon aria-hidden strokeWidth={1.5} className="mb-2 size-7 text-muted" />
      <p className="font-semibold">{title}</p>
      <p className="mb-3 text-muted">{hint}</p>
      {children}
    </div>
  )
}

const BANNER_LOOKS: Partial<Record<Status, string>> = {
  needs: 'border-needs-line bg-needs-soft',
  active: 'border-transparent bg-active-soft',
  good: 'border-transparent bg-good-soft',
  bad: 'border-transparent bg-bad-soft',
}

interface BannerProps {
  status: Status
  title: string
  action?: ReactNode
  children?: ReactNode
}

export function Banner({ status, title, action, children }: BannerProps): ReactNode {
  return (
    <section
      aria-label={title}
      className={clsx(
        'flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg border px-3 py-2',
        BANNER_LOOKS[status] ?? 'bg-shade',
      )}
    >
      <div className="flex min-w-0 grow basis-64 gap-2">
        <StatusIcon status={status} className="mt-0.75" />
        <div className="min-w-0 grow">
          <strong className="mr-1.5 font-semibold">{title}</strong> {children}
        </div>
      </div>
      {action}
    </section>
  )
}
