import type { ReactNode } from 'react'

/** The key that presses a gate's button, shown while the gate has the focus. */
export function KeyBadge({ number }: { number: number }): ReactNode {
  return (
    <kbd
      aria-hidden
      className="absolute -top-2 -left-1.5 hidden w-4 rounded-sm border border-edge bg-card text-center font-sans text-code leading-3.5 text-ink group-focus-within/gate:block max-md:hidden!"
    >
      {number}
    </kbd>
  )
}
