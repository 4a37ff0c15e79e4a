import { clsx } from 'clsx'
import { FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import { isCaptains, plannedTasks } from '#shared/run/captain.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { phasesOf } from '#shared/run/phases.ts'
import { runState } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { CharterFacts } from '../captain/charter-facts.tsx'
import { PhaseBar } from '../captain/phase-bar.tsx'
import { Elapsed } from '../components/elapsed.tsx'
import type { Status } from '../components/status-icon.tsx'
import { useDshConnected } from '../state/snapshot.ts'
import { lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { RunControls } from './run-controls.tsx'
import { Spending } from './spending.tsx'
import { standingsOf } from './standing.ts'
import { useRunStatus } from './use-run-status.ts'
import { RunHeading } from './run-heading.tsx'

export function RunHeader({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const { status, label } = useRunStatus(runState(run), run.dsh)
  const phases = phasesOf(run)
  return (
    <header className="shrink-0 space-y-2 px-4 pt-2.5">
      <div className="flex flex-wrap items-center gap-2">
        <RunHeading title={run.goal} status={status} label={label}>
          <Totals run={run} />
          <CharterFacts {...run.charter} />
          <span
            title={run.workspace}
            className={clsx('truncate', run.charter?.template ? '@max-5xl:hidden' : '@max-3xl:hidden')}
          >
            {lastSegment(run.workspace)}
          </span>
          {run.dsh === 'demo' && (
            <span title={t('ui.demo.scriptedHint')} className="flex items-center gap-1 font-medium text-ink">
              <FlaskConical aria-hidden className="size-3" />
              {t('ui.demo.scripted')}
            </span>
          )}
        </RunHeading>
        <div className="flex flex-wrap items-center gap-2">
          <RunControls run={run} />
        </div>
      </div>
      {phases.length > 0 ? <PhaseBar run={run.id} phases={phases} /> : <ProgressBar run={run} />}
    </header>
  )
}

function Totals({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const tasks = plannedTasks(run)
  if (tasks.length === 0) return <span>{t('captain.firstPlan.planning')}</span>
  if (run.startedAt === undefined) return <span>{t('ui.run.tasks', { count: tasks.length })}</span>
  return (
    <span>
      {t('ui.run.progress', { finished: tasks.filter(isFinished).length, total: tasks.length })}
      {' · '}
      <Elapsed from={run.startedAt} to={run.finishedAt} />
      {' · '}
      <Spending run={run} />
    </span>
  )
}

const SEGMENTS: [Status[], string][] = [
  [['good'], 'bg-good'],
  [['dropped'], 'bg-wire'],
  [['bad'], 'bg-bad'],
  [['needs'], 'bg-needs'],
  [['active'], 'bg-active'],
  [['idle', 'paused', 'unknown'], 'bg-line'],
]

function ProgressBar({ run }: { run: Run }): ReactNode {
  const standings = [...standingsOf(run, useDshConnected(run.dsh)).values()].filter(({ task }) => !isCaptains(task))
  return (
    <div aria-hidden className="flex h-0.75 gap-0.5">
      {SEGMENTS.map(([statuses, colour]) => {
        const tasks = standings.filter(({ status }) => statuses.includes(status)).length
        return tasks > 0 && <div key={colour} className={colour} style={{ flexGrow: tasks }} />
      })}
    </div>
  )
}
