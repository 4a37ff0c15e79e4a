import { FileDiff } from 'lucide-react'
import type { ReactNode } from 'react'
import type { FileChange } from '#shared/changes.ts'
import { LineCounts } from '../components/line-counts.tsx'
import { hrefOf } from '../state/location.ts'
import { useText } from '../text/use-text.ts'
import { type Scope, useChanges } from './use-changes.ts'

/** One line for a gate's card: how much has changed, and the way to read it. */
export function ChangesLink({ run, task }: Scope): ReactNode {
  const { t } = useText()
  const files = useChanges({ run, task }).value?.files ?? []
  if (files.length === 0) return null
  return (
    <span className="inline-flex items-center gap-1.5 text-small">
      <FileDiff aria-hidden className="text-muted" />
      <a href={hrefOf({ screen: 'run', run, view: { tab: 'changes', task } })} className="link">
        {t('ui.gate.readChanges')}
      </a>
      <ChangeTotals files={files} />
    </span>
  )
}

export function ChangeTotals({ files }: { files: readonly FileChange[] }): ReactNode {
  const { t } = useText()
  return (
    <span className="text-small whitespace-nowrap text-muted">
      {t('changes.files', { count: files.length })} <LineCounts changes={files} />
    </span>
  )
}
