import { ListChecks } from 'lucide-react'
import type { ReactNode } from 'react'
import { isFinished, passed } from '#shared/run/lookup.ts'
import { usageOfAttempts } from '#shared/run/progress.ts'
import type { Task } from '#shared/run/run.ts'
import { CheckRow, RunningCheck } from '../checks/check-row.tsx'
import { HandInCard } from '../checks/hand-in-card.tsx'
import { CodeList } from '../components/code-list.tsx'
import { EmptyState, Section } from '../components/layout.tsx'
import { useActivity } from '../state/live-runs.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

const USAGE_PARTS = ['calls', 'input', 'cached', 'output'] as const

export function ChecksTab({ run, task }: { run: string; task: Task }): ReactNode {
  const { t, language } = useText()
  const activity = useActivity(run, task.id)
  const { attempt } = task
  if (!attempt) return <EmptyState icon={ListChecks} title={t('ui.checks.empty')} hint={t('ui.checks.emptyHint')} />
  const { preparation, handIns, seat, shelved } = attempt
  const preparing = activity?.kind === 'prepare' && !seat ? activity : undefined
  const usage = usageOfAttempts([attempt])
  return (
    <>
      {(preparation.length > 0 || preparing) && (
        <Section title={t('ui.checks.preparation')}>
          <div>
            {preparation.map((check) => (
              <CheckRow key={check.id} check={check} startsOpen={!passed(check)} />
            ))}
            <RunningCheck activity={preparing} />
          </div>
        </Section>
      )}
      <div className="space-y-3">
        {handIns.length === 0 && <p className="text-muted">{t('ui.checks.emptyHint')}</p>}
        {handIns.map((handIn, index) => (
          <HandInCard
            key={handIn.id}
            run={run}
            handIn={handIn}
            number={index + 1}
            isOver={isFinished(task)}
            activity={activity}
            showsFiles
          />
        ))}
      </div>
      {shelved?.ref && (
        <Section title={t('ui.checks.shelved')}>
          <CodeList items={[shelved.ref]} />
        </Section>
      )}
      <Section title={t('ui.usage.title')}>
        {seat && <p>{joinFacts(seat.route.provider, seat.route.model, seat.route.effort)}</p>}
        <dl className="grid grid-cols-4 gap-2">
          {USAGE_PARTS.map((part) => (
            <div key={part}>
              <dt className="text-small text-muted">{t(`ui.usage.${part}`)}</dt>
              <dd className="tabular-nums">{usage[part].toLocaleString(language)}</dd>
            </div>
          ))}
        </dl>
      </Section>
    </>
  )
}
