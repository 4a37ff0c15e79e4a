import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Objection } from '#shared/run/run.ts'
import { CodeList } from '../components/code-list.tsx'
import { useText } from '../text/use-text.ts'
import { CommandLine } from './check-row.tsx'

/** Says so when the check that refused a hand-in is not the member's fault. */
export function BaseFailure({ objection }: { objection?: Objection }): ReactNode {
  const { t } = useText()
  if (objection?.kind !== 'check' || !objection.failsOnBase) return null
  return (
    <p className="flex gap-1.5 font-medium">
      <Info aria-hidden className="mt-0.75 text-muted" />
      {t('ui.checks.failsOnBase')}
    </p>
  )
}

/** Why a hand-in went back, unless it was for a check: that shows among its checks. */
export function PathObjection({ objection }: { objection?: Objection }): ReactNode {
  const { t, say } = useText()
  if (!objection || objection.kind === 'check') return null
  if (objection.kind === 'mail') return <p>{t('ui.handIn.mail')}</p>
  if (objection.kind === 'person') return <p>{t('ui.handIn.sentBack', { note: objection.note ?? '' })}</p>
  if (objection.kind === 'rules')
    return objection.problems.map(({ message }) => <p key={say(message)}>{say(message)}</p>)
  if (objection.kind === 'conflict') {
    return (
      <div className="space-y-1">
        <p>{t('ui.handIn.conflict')}</p>
        <CodeList items={objection.paths} />
      </div>
    )
  }
  return (
    <ul className="max-w-md">
      {objection.faults.map(({ path, fault }) => (
        <li key={fault + path}>
          <CommandLine status="bad" command={path} note={t(`ui.handIn.fault.${fault}`)} />
        </li>
      ))}
    </ul>
  )
}
