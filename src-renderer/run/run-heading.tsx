import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { type Status, STATUS_COLOUR, StatusIcon } from '../components/status-icon.tsx'

interface RunHeadingProps {
  title: string
  status: Status
  label: string
  /** The facts that follow its state. */
  children: ReactNode
}

/** Of a run of ours, or a mirrored one. */
export function RunHeading({ title, status, label, children }: RunHeadingProps): ReactNode {
  return (
    <div className="min-w-0 flex-1 basis-56">
      <h1 title={title} className="truncate text-title font-semibold">
        {title}
      </h1>
      <p className="flex flex-wrap items-center gap-x-3 text-small text-muted">
        <span className={clsx('flex items-center gap-1 font-medium', STATUS_COLOUR[status])}>
          <StatusIcon status={status} className="size-3" />
          {label}
        </span>
        {children}
      </p>
    </div>
  )
}
