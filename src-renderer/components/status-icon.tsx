// The few ways that anything can stand. Each has a shape as well as a colour, so colour is never the only sign.
import { clsx } from 'clsx'
import { Check, Circle, CircleAlert, CircleHelp, CircleSlash, type LucideIcon, Pause, X } from 'lucide-react'
import { memo, type ReactNode } from 'react'

export type Status = 'idle' | 'active' | 'needs' | 'good' | 'bad' | 'paused' | 'dropped' | 'unknown'

const ICONS: Record<Status, LucideIcon> = {
  idle: Circle,
  active: Circle,
  needs: CircleAlert,
  good: Check,
  bad: X,
  paused: Pause,
  dropped: CircleSlash,
  unknown: CircleHelp,
}

export const STATUS_COLOUR: Record<Status, string> = {
  idle: 'text-muted',
  active: 'text-active',
  needs: 'text-needs',
  good: 'text-good',
  bad: 'text-bad',
  paused: 'text-muted',
  dropped: 'text-muted',
  unknown: 'text-muted',
}

interface StatusIconProps {
  status: Status
  /** Leave it out where the words beside the icon say the same. */
  label?: string
  className?: string
}

export const StatusIcon = memo(function StatusIcon({ status, label, className }: StatusIconProps): ReactNode {
  const Icon = ICONS[status]
  const meaning = label === undefined ? { 'aria-hidden': true } : { role: 'img', 'aria-label': label }
  return (
    <Icon
      {...meaning}
      strokeWidth={2.5}
      className={clsx(STATUS_COLOUR[status], status === 'active' && 'scale-85 fill-current', className)}
    />
  )
})
