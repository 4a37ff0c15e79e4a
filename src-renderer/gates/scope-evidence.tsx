import type { ReactNode } from 'react'
import type { Task } from '#shared/run/run.ts'
import { CodeList } from '../components/code-list.tsx'
import { useText } from '../text/use-text.ts'
import { Fact, Facts } from './facts.tsx'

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
      <Facts>
        {rows
          .filter(([, items]) => items.length > 0)
          .map(([label, items]) => (
            <Fact key={label} label={t(label)}>
              <CodeList items={items} />
            </Fact>
          ))}
      </Facts>
      {task.outOfScope.length > 0 && <p className="text-small text-muted">{t('ui.gate.scope.lifts')}</p>}
    </>
  )
}
