import { clsx } from 'clsx'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'

interface ToggleProps {
  open: boolean
  onToggle: () => void
  className?: string
  children: ReactNode
}

/** The line that opens something. */
export function Toggle({ open, onToggle, className, children }: ToggleProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onToggle}
      className={clsx('flex min-h-6 w-full items-center gap-1.5 rounded-sm text-left -outline-offset-2', className)}
    >
      {children}
      <ChevronRight aria-hidden className={clsx('text-muted', open && 'rotate-90')} />
    </button>
  )
}

interface DisclosureProps {
  summary: ReactNode
  startsOpen?: boolean
  /** Not drawn, and so not fetched, until it is opened. */
  children: ReactNode
}

export function Disclosure({ summary, startsOpen = false, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(startsOpen)
  return (
    <div>
      <Toggle open={open} onToggle={() => setOpen(!open)}>
        {summary}
      </Toggle>
      {open && <div className="pt-0.5 pb-1.5">{children}</div>}
    </div>
  )
}
