// One task of a change that waits for approval.
import type { ReactNode } from 'react'
import { asItem } from '#shared/plan/fields.ts'
import type { Run } from '#shared/run/run.ts'
import { labelOf } from '../editor/words.ts'
import { useText } from '../text/use-text.ts'
import { ChangeMark } from './change-mark.tsx'
import { FieldChanges } from './field-changes.tsx'
import { drawnDiff } from './plan-diff.ts'

export function PendingChange({ run, task }: { run: Run; task: string }): ReactNode {
  const text = useText()
  const pending = drawnDiff(run)?.tasks.get(task)
  if (!pending) return null
  const { change, keys, before, after } = pending
  return (
    <section aria-label={text.t('captain.diff.label')} className="space-y-1.5">
      <ChangeMark change={change} />
      {before && after && keys.length > 0 && (
        <FieldChanges
          keys={keys}
          before={asItem(before)}
          after={asItem(after)}
          labelOf={(key) => labelOf(text, 'tasks', key)}
        />
      )}
    </section>
  )
}
