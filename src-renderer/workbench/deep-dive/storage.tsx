import { DatabaseBackup, Hammer, Stethoscope } from 'lucide-react'
import { type ReactNode, useCallback, useState } from 'react'
import type { Change } from '#shared/api/api.ts'
import { Refusal } from '#shared/problem.ts'
import type { Audit } from '#shared/workbench/deep-dive.ts'
import { describeAudit, describeDifference } from '#shared/workbench/upkeep-text.ts'
import { Button } from '../../components/button.tsx'
import { Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { call } from '../../engine/connection.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useAction } from '../../state/use-action.ts'
import { useReread } from '../../state/use-reread.ts'
import { formatBytes, formatMoment, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { DataBrowser } from './data-browser.tsx'
import { Figures, Outcome, Rows, Unread } from './parts.tsx'
import { Transfer } from './transfer.tsx'

const concerns = ({ type }: Change): boolean => type === 'run' || type === 'record' || type === 'room'

export function Storage(): ReactNode {
  const text = useText()
  const { t } = text
  const trouble = useSnapshot((snapshot) => snapshot.trouble)
  const { value: health, refusal } = useReread(
    useCallback(() => call('getStorage', {}), []),
    concerns,
  )
  const [savedAt, setSavedAt] = useState<number>()
  const [audit, setAudit] = useState<Audit>()
  const backingUp = useAction(async () => setSavedAt((await call('backUpNow', {})).backedUpAt))
  const checking = useAction(async () => setAudit(await call('auditStorage', {})))
  const rebuilding = useAction(async () => setAudit(await call('rebuildStorage', {})))
  if (!health) return <Unread refusal={refusal} />
  const { rows } = health
  const backedUpAt = Math.max(health.backedUpAt ?? 0, savedAt ?? 0)
  return (
    <>
      <Figures
        figures={[
          [t('deepDive.storage.size'), formatBytes(health.bytes)],
          [t('deepDive.storage.runs'), rows.runs],
          [t('deepDive.storage.journal'), rows.events + rows.record_journal],
          [t('deepDive.storage.backedUp'), backedUpAt ? formatMoment(text, backedUpAt) : t('deepDive.storage.never')],
        ]}
      />
      <Section title={t('deepDive.storage.health')}>
        <code className="block wrap-anywhere">
          {joinFacts(health.file, t('deepDive.storage.format', { format: health.format }))}
        </code>
        <Problems refusal={trouble && new Refusal('failure', trouble)} />
        <p className="text-small text-muted">{t('deepDive.storage.rebuildHint')}</p>
        <div className="flex flex-wrap gap-2">
          <Button icon={Stethoscope} busy={checking.busy} onClick={() => checking.start()}>
            {t('deepDive.storage.check')}
          </Button>
          <Button icon={Hammer} busy={rebuilding.busy} onClick={() => rebuilding.start()}>
            {t('deepDive.storage.rebuild')}
          </Button>
          <Button icon={DatabaseBackup} busy={backingUp.busy} onClick={() => backingUp.start()}>
            {t('deepDive.storage.backUp')}
          </Button>
        </div>
        <Problems refusal={checking.refusal ?? rebuilding.refusal ?? backingUp.refusal} />
        <Outcome lines={savedAt ? [t('deepDive.storage.backUpDone')] : []} />
        {audit && <AuditReport audit={audit} />}
      </Section>
      <Transfer />
      <DataBrowser />
    </>
  )
}

function AuditReport({ audit }: { audit: Audit }): ReactNode {
  const text = useText()
  const { t } = text
  const isSound = audit.differences.every(({ isMended }) => isMended)
  return (
    <>
      <Outcome status={isSound ? 'good' : 'bad'} lines={describeAudit(text, audit)} />
      <Rows items={audit.differences} keyOf={({ kind, id }) => `${kind} ${id}`}>
        {(difference) => (
          <p className="flex items-center gap-2 pl-5 text-small">
            <StatusIcon
              status={difference.isMended ? 'good' : 'bad'}
              label={t(difference.isMended ? 'deepDive.storage.mended' : 'deepDive.storage.notMended')}
            />
            {describeDifference(text, difference)}
          </p>
        )}
      </Rows>
    </>
  )
}
