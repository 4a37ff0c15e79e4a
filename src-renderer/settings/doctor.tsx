import { RefreshCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { DoctorFinding } from '#shared/dsh.ts'
import { IconButton } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { Sentence } from '../components/sentence.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { useText } from '../text/use-text.ts'

function examination(): Query<DoctorFinding[]> {
  return {
    read: () => call('doctor', {}),
    apply: (findings, change) => (change.type === 'dsh' ? 'stale' : findings),
  }
}

export function Doctor(): ReactNode {
  const { t } = useText()
  const [query, setQuery] = useState(examination)
  const { value: findings, refusal } = useReplica(query)
  return (
    <div className="space-y-1">
      <div className="flex items-center justify-between">
        <h3 className="font-medium">{t('settings.doctor.title')}</h3>
        <IconButton icon={RefreshCw} label={t('settings.doctor.again')} onClick={() => setQuery(examination())} />
      </div>
      {!findings && !refusal && <p className="text-muted">{t('ui.common.loading')}</p>}
      <ul aria-label={t('settings.doctor.title')} className="space-y-1">
        {findings?.map(({ id, ok, summary, mend }) => (
          <li key={id} className="flex gap-2">
            <StatusIcon
              status={ok ? 'good' : 'bad'}
              label={t(ok ? 'ui.checks.passed' : 'ui.checks.failed')}
              className="mt-0.75"
            />
            <div className="min-w-0">
              <p>
                <Sentence message={summary} />
              </p>
              {mend && (
                <p className="text-muted">
                  <Sentence message={mend} />
                </p>
              )}
            </div>
          </li>
        ))}
      </ul>
      <Problems refusal={refusal} />
    </div>
  )
}
