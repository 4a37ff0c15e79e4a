import type { ReactNode } from 'react'
import { passed } from '#shared/run/lookup.ts'
import { type Run, WHOLE_RUN } from '#shared/run/run.ts'
import { useChanges } from '../changes/use-changes.ts'
import { CheckRow, RunningCheck } from '../checks/check-row.tsx'
import { FileList } from '../checks/file-list.tsx'
import { FinalVerdicts } from '../checks/final-verdicts.tsx'
import { CodeList } from '../components/code-list.tsx'
import { Section } from '../components/layout.tsx'
import { useActivity } from '../state/live-runs.ts'
import { shortCommit } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { DELIVERY_STATUS, deliveryStage, deliveryTarget, deliveryTitle } from './delivery.ts'
import { SidePanel } from './side-panel.tsx'

export function DeliveryPanel({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const activity = useActivity(run.id, WHOLE_RUN)
  const stage = deliveryStage(run)
  const files = useChanges({ run: run.id }).value?.files ?? []
  const failures = run.finalChecks.filter((check) => !passed(check))
  return (
    <SidePanel
      run={run.id}
      title={t(deliveryTitle(stage), { base: deliveryTarget(run) })}
      status={DELIVERY_STATUS[stage]}
      caption={t(`ui.delivery.stage.${stage}`)}
    >
      <div className="mt-2 min-h-0 grow space-y-5 overflow-y-auto border-t p-4">
        <p className="text-muted">{t('ui.delivery.explained', { base: run.base.branch })}</p>
        <Section title={t('ui.delivery.branch')}>
          <CodeList items={[run.branch]} />
        </Section>
        {files.length > 0 && (
          <Section title={t('ui.checks.files', { count: files.length })}>
            <FileList files={files} />
          </Section>
        )}
        {stage !== 'later' && (
          <Section title={t('ui.delivery.checksOn', { commit: shortCommit(run.head) })}>
            <FinalVerdicts run={run} />
            <RunningCheck activity={activity} />
          </Section>
        )}
        {failures.length > 0 && (
          <Section title={t('ui.delivery.failures')}>
            {failures.map((check) => (
              <CheckRow key={check.id} check={check} />
            ))}
          </Section>
        )}
      </div>
    </SidePanel>
  )
}
