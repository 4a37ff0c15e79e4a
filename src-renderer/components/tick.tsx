import type { ReactNode } from 'react'

interface TickProps {
  checked: boolean
  onTick: (checked: boolean) => void
  title?: string
  children: ReactNode
}

export function Tick({ checked, onTick, title, children }: TickProps): ReactNode {
  return (
    <label title={title} className="flex min-h-6 cursor-pointer items-center gap-1.5">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onTick(event.target.checked)}
        // Enter would submit whatever form this is in.
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        className="size-3.5 shrink-0 accent-active"
      />
      {children}
    </label>
  )
}
