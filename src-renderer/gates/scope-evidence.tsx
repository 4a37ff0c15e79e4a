import { Fragment, type ReactNode } from 'react'
import type { Task } from '#shared/run/run.ts'
import { CodeList } from '../components/code-list.tsx'
import { useText } from '../text/use-text.ts'

/** Every path that is asked for, beside the scope as it stands. */
export function ScopeEvidence({ task, paths }: { task: Task; paths: string[] }): ReactNode {
  const { t } = useText()
  const rows = [
    ['ui.gate.scope.asked', paths],
    ['ui.contract.inScope', task.inScope],
    ['ui.contract.outOfScope', task.outOfScope],
  ] as const
  return (
    <>
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1 text-small">
        {rows
          .filter(([, items]) => items.length > 0)
          .map(([label, items]) => (
            <Fragment key={label}>
              <dt className="text-muted">{t(label)}</dt>
              <dd>
                <CodeList items={items} />
              </dd>
            </Fragment>
          ))}
      </dl>
      {task.outOfScope.length > 0 && <p className="text-small text-muted">{t('ui.gate.scope.lifts')}</p>}
    </>
  )
}
