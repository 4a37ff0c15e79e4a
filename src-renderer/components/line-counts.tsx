import type { ReactNode } from 'react'
import type { ChangedFile } from '#shared/run/run.ts'

export function LineCounts({ changes }: { changes: readonly Omit<ChangedFile, 'path'>[] }): ReactNode {
  const added = changes.reduce((sum, change) => sum + change.added, 0)
  const removed = changes.reduce((sum, change) => sum + change.removed, 0)
  return (
    <span className="shrink-0 whitespace-nowrap tabular-nums">
      {(added > 0 || removed === 0) && <span className="text-good">+{added}</span>}
      {added > 0 && removed > 0 && ' '}
      {removed > 0 && <span className="text-bad">−{removed}</span>}
    </span>
  )
}
