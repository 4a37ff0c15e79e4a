import type { ReactNode } from 'react'
import { finalVerdicts } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { useText } from '../text/use-text.ts'
import { CheckRow, CommandLine } from './check-row.tsx'

/** How each `verify` command stands on the run's last commit. */
export function FinalVerdicts({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const verdicts = finalVerdicts(run)
  const isWaived = run.waivedCommits.includes(run.head)
  if (verdicts.length === 0) return <p className="text-muted">{t('ui.delivery.noChecks')}</p>
  return (
    <ul>
      {verdicts.map(({ command, pass }) => (
        <li key={command}>
          {pass ? (
            <CheckRow check={pass} />
          ) : (
            <CommandLine
              status={isWaived ? 'dropped' : 'idle'}
              command={command}
              note={t(isWaived ? 'ui.delivery.waived' : 'ui.delivery.notPassed')}
            />
          )}
        </li>
      ))}
    </ul>
  )
}
