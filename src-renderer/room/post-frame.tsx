import { clsx } from 'clsx'
import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatMoment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

interface PostFrameProps {
  icon: LucideIcon
  /** Who says it, and to whom. */
  heading: ReactNode
  at: number
  /** At the far end of the heading. */
  aside?: ReactNode
  isMarked?: boolean
  children?: ReactNode
}

/** A post as it looks in any room, a run's or a lasting one. */
export function PostFrame({ icon: Icon, heading, at, aside, isMarked, children }: PostFrameProps): ReactNode {
  const text = useText()
  return (
    <div className={clsx('group relative flex gap-2.5 rounded-lg px-2.5 py-2', isMarked && 'bg-active-soft')}>
      <Icon aria-hidden className="mt-0.5 text-muted" />
      <div className="min-w-0 grow">
        <div className="flex flex-wrap items-center gap-x-1.5 text-small">
          {heading}
          <time dateTime={new Date(at).toISOString()} className="mr-auto text-muted">
            · {formatMoment(text, at)}
          </time>
          {aside}
        </div>
        {children}
      </div>
    </div>
  )
}
