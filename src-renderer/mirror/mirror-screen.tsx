// The runs of other teams: all of them, or one.
import { Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { type MirrorSummary, runFacts, titleOf } from '#shared/mirror.ts'
import { Refusal } from '#shared/problem.ts'
import { EmptyState, Page, Section } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { hrefOf } from '../state/location.ts'
import { formatMoment, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { BoardScreen } from './board-screen.tsx'
import { runStanding } from './standing.ts'
import { useMirrorList } from './use-mirror-list.ts'

export default function MirrorScreen({ team, task }: { team?: string; task?: string }): ReactNode {
  return team === undefined ? <Overview /> : <BoardScreen key={team} team={team} task={task} />
}

function Overview(): ReactNode {
  const { t } = useText()
  const { value: list, refusal } = useMirrorList()
  const { runs = [], problems = [], pending = 0 } = list ?? {}
  const faults = problems.map(({ path, message }) => ({ message, place: { path } }))
  return (
    <Page title={t('mirror.screen.title')} lead={t('mirror.screen.lead')}>
      <Problems refusal={refusal ?? (faults.length > 0 ? new Refusal('failure', faults) : undefined)} />
      {pending > 0 && <p className="text-small text-muted">{t('mirror.screen.looking', { count: pending })}</p>}
      {list && runs.length + pending === 0 && (
        <EmptyState icon={Users} title={t('mirror.screen.none')} hint={t('mirror.screen.noneHint')} />
      )}
      {[...Map.groupBy(runs, (run) => run.workspace ?? t('mirror.screen.machine'))].map(([place, here]) => (
        <Section key={place} title={place}>
          <ul className="divide-y overflow-hidden rounded-lg border bg-card">
            {here.map((run) => (
              <li key={run.key}>
                <RunLink run={run} />
              </li>
            ))}
          </ul>
        </Section>
      ))}
    </Page>
  )
}

function RunLink({ run }: { run: MirrorSummary }): ReactNode {
  const text = useText()
  const { status, label } = runStanding(run, text)
  const count = run.counts.problems
  return (
    <a
      href={hrefOf({ screen: 'teams', team: run.key })}
      className="flex items-center gap-2.5 px-3 py-2 -outline-offset-2 hover:bg-hover"
    >
      <StatusIcon status={status} />
      <span className="min-w-0 grow">
        <span className="block truncate font-semibold">{titleOf(run, text)}</span>
        <span className="block truncate text-small text-muted">
          {joinFacts(
            run.source,
            label,
            ...runFacts(run, text),
            count > 0 && text.t('mirror.screen.problems', { count }),
          )}
        </span>
      </span>
      {run.updatedAt > 0 && <span className="shrink-0 text-small text-muted">{formatMoment(text, run.updatedAt)}</span>}
    </a>
  )
}
