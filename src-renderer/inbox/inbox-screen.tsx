import { Inbox, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Gate } from '#shared/run/gate.ts'
import type { RunSummary } from '#shared/run/progress.ts'
import { Button } from '../components/button.tsx'
import { EmptyState, Page } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { GateCard } from '../gates/gate-card.tsx'
import { useRun } from '../state/live-runs.ts'
import { hrefOf } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { formatMoment, joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { oldestFirst } from './open-gates.ts'

export function InboxScreen(): ReactNode {
  const { t } = useText()
  const entries = oldestFirst(useSnapshot(({ runs }) => runs))
  return (
    <Page title={t('ui.inbox.title')} lead={t('ui.inbox.lead')}>
      {entries.length === 0 ? (
        <EmptyState icon={Inbox} title={t('ui.inbox.empty')} hint={t('ui.inbox.emptyHint')}>
          <Button icon={Plus} onClick={() => navigate({ screen: 'new' })}>
            {t('ui.newRun.title')}
          </Button>
        </EmptyState>
      ) : (
        <ol className="space-y-5">
          {entries.map((entry) => (
            <InboxEntry key={entry.gate.id} {...entry} />
          ))}
        </ol>
      )}
    </Page>
  )
}

function InboxEntry({ summary, gate }: { summary: RunSummary; gate: Gate }): ReactNode {
  const text = useText()
  const { run, refusal } = useRun(summary.id)
  const scripted = summary.dsh === 'demo' && text.t('ui.demo.scripted')
  return (
    <li className="space-y-1.5">
      <div className="flex items-baseline justify-between gap-4">
        <a href={hrefOf({ screen: 'run', run: summary.id })} className="truncate font-semibold hover:underline">
          {summary.goal}
        </a>
        <span className="shrink-0 text-small text-muted">
          {joinFacts(scripted, lastSegment(summary.workspace), formatMoment(text, gate.openedAt))}
        </span>
      </div>
      {run ? <GateCard run={run} gate={gate} /> : <Problems refusal={refusal} />}
    </li>
  )
}
