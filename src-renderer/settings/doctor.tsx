import { FlaskConical, RefreshCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { DoctorFinding, Examination } from '#shared/dsh.ts'
import { IconButton } from '../components/button.tsx'
import { CommandButton } from '../components/command-controls.tsx'
import { CopyButton } from '../components/copy-button.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { Problems } from '../components/problems.tsx'
import { Sentence } from '../components/sentence.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { useText } from '../text/use-text.ts'

export function Doctor(): ReactNode {
  const { t } = useText()
  // It costs money, so it is never repeated unasked: it stands until a later free one begins.
  const [live, setLive] = useState<Examination>()
  const examination = (): Query<Examination> => ({
    read() {
      setLive(undefined)
      return call('doctor', {})
    },
    apply: (known, change) => (change.type === 'dsh' ? 'stale' : known),
  })
  const [query, setQuery] = useState(examination)
  const { value: free, refusal } = useReplica(query)
  const shown = live ?? free
  const perform = async (): Promise<void> => setLive(await call('doctor', { live: true }))
  return (
    <div className="space-y-1">
      <div className="flex items-center">
        <h3 className="grow font-medium">{t('settings.doctor.title')}</h3>
        {shown && <CopyButton label={t('dsh.doctor.copy')} text={shown.report} />}
        <IconButton icon={RefreshCw} label={t('settings.doctor.again')} onClick={() => setQuery(examination())} />
      </div>
      {!shown && !refusal && <p className="text-muted">{t('ui.common.loading')}</p>}
      <Findings label={t('settings.doctor.title')} findings={shown?.findings ?? []} />
      <Problems refusal={refusal} />
      {free && (
        <div className="flex items-center gap-3 pt-2">
          <CommandButton
            command={{ id: 'live doctor', label: t('dsh.doctor.live.button'), icon: FlaskConical, perform }}
            aria-describedby="live-cost"
          />
          <p id="live-cost" className="text-small text-muted">
            {t('dsh.doctor.live.cost')}
          </p>
        </div>
      )}
    </div>
  )
}

function Findings({ label, findings }: { label?: string; findings: DoctorFinding[] }): ReactNode {
  const { t } = useText()
  return (
    <ul aria-label={label} className="space-y-1">
      {findings.map(({ id, ok, optional, summary, mend, parts }) => (
        <li key={id} className="flex gap-2">
          <StatusIcon
            status={ok ? 'good' : optional ? 'dropped' : 'bad'}
            label={t(ok ? 'ui.checks.passed' : 'ui.checks.failed')}
            className="mt-0.75"
          />
          <div className="min-w-0 wrap-anywhere">
            {parts ? (
              <Disclosure
                key={String(parts.every((part) => part.ok))}
                startsOpen={parts.some((part) => !part.ok)}
                summary={
                  <span>
                    <Sentence message={summary} />
                  </span>
                }
              >
                <Findings findings={parts} />
              </Disclosure>
            ) : (
              <p>
                <Sentence message={summary} />
              </p>
            )}
            {mend && (
              <p className="text-muted">
                <Sentence message={mend} />
              </p>
            )}
          </div>
        </li>
      ))}
    </ul>
  )
}
