import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Problem } from '#shared/problem.ts'
import type { Objection } from '#shared/run/run.ts'
import { CodeList } from '../components/code-list.tsx'
import { Sentence } from '../components/sentence.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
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
  const { t } = useText()
  if (!objection || objection.kind === 'check') return null
  if (objection.kind === 'mail') return <p>{t('ui.handIn.mail')}</p>
  if (objection.kind === 'person') return <p>{t('ui.handIn.sentBack', { note: objection.note ?? '' })}</p>
  if (objection.kind === 'rules') return <ProblemList problems={objection.problems} />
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

/** No alert: these are a member's to mend, and stay in the record once mended. */
function ProblemList({ problems }: { problems: Problem[] }): ReactNode {
  return (
    <ul className="space-y-1.5">
      {problems.map(({ message, place }, index) => (
        <li key={index} className="flex gap-1.5">
          <StatusIcon status="bad" className="mt-0.75" />
          <p className="min-w-0">
            <Sentence message={message} />
            {place && <code className="block text-muted">{place.path}</code>}
          </p>
        </li>
      ))}
    </ul>
  )
}
