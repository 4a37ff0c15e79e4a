import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { type CyclePhase, PHASES } from '#shared/workbench/cycles.ts'

const QUARTERS = [0, 1, 2, 3]

/** The four steps as a ring, filled as far as `phase`. */
export function Wheel({ phase, className }: { phase: CyclePhase; className?: string }): ReactNode {
  const reached = PHASES.indexOf(phase)
  const colourOf = (quarter: number): string =>
    quarter < reached ? 'stroke-good' : quarter === reached ? 'stroke-active' : 'stroke-edge'
  return (
    <svg
      aria-hidden
      viewBox="0 0 20 20"
      fill="none"
      strokeWidth={3.5}
      className={clsx('shrink-0', className ?? 'size-4')}
    >
      {QUARTERS.map((quarter) => (
        <path
          key={quarter}
          d="M11 2.06A8 8 0 0 1 17.94 9"
          transform={`rotate(${quarter * 90} 10 10)`}
          className={colourOf(quarter)}
        />
      ))}
    </svg>
  )
}
