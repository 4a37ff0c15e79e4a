import { clsx } from 'clsx'
import { FlaskConical, Pause, Play, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { isFinished } from '#shared/run/lookup.ts'
import { runState, tokensIn, usageOf } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { Button, IconButton } from '../components/button.tsx'
import { Elapsed } from '../components/elapsed.tsx'
import { ProblemToast } from '../components/problems.tsx'
import { type Status, STATUS_COLOUR, StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { ConfirmDiscard } from '../gates/confirm-discard.tsx'
import { useDshConnected } from '../state/snapshot.ts'
import { useAction } from '../state/use-action.ts'
import { formatCount, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { hasEnded, RUN_STATUS, standingsOf } from './standing.ts'

export function RunHeader({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const state = runState(run)
  const pause = useAction((paused: boolean) => call('pauseRun', { run: run.id, paused }))
  const discard = useAction(() => call('discardRun', { run: run.id }))
  const canPause = run.phase === 'active' && (state !== 'ready' || run.paused)
  return (
    <header className="shrink-0 space-y-2 px-4 pt-2.5">
      <div className="flex items-center gap-2">
        <div className="min-w-0 grow">
          <h1 title={run.goal} className="truncate text-title font-semibold">
            {run.goal}
          </h1>
          <p className="flex flex-wrap items-center gap-x-3 text-small text-muted">
            <span className={clsx('flex items-center gap-1 font-medium', STATUS_COLOUR[RUN_STATUS[state]])}>
              <StatusIcon status={RUN_STATUS[state]} className="size-3" />
              {t(`runState.${state}`)}
            </span>
            <Totals run={run} />
            <span title={run.workspace} className="truncate @max-xl:hidden">
              {lastSegment(run.workspace)}
            </span>
            {run.dsh === 'demo' && (
              <span title={t('ui.demo.scriptedHint')} className="flex items-center gap-1 font-medium text-ink">
                <FlaskConical aria-hidden className="size-3" />
                {t('ui.demo.scripted')}
              </span>
            )}
          </p>
        </div>
        {canPause && (
          <Button
            icon={run.paused ? Play : Pause}
            look={run.paused ? 'primary' : 'plain'}
            title={t('ui.run.pauseHint')}
            busy={pause.busy}
            onClick={() => pause.start(!run.paused)}
          >
            {t(run.paused ? 'ui.run.resume' : 'ui.run.pause')}
          </Button>
        )}
        {!hasEnded(run) && (
          <ConfirmDiscard run={run} onConfirm={discard.start}>
            <IconButton icon={Trash2} label={t('ui.run.discard')} busy={discard.busy} />
          </ConfirmDiscard>
        )}
      </div>
      <ProgressBar run={run} />
      <ProblemToast refusal={pause.refusal} onDismiss={pause.dismiss} />
      <ProblemToast refusal={discard.refusal} onDismiss={discard.dismiss} />
    </header>
  )
}

function Totals({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  if (run.startedAt === undefined) return <span>{t('ui.run.tasks', { count: run.tasks.length })}</span>
  return (
    <span>
      {t('ui.run.progress', { finished: run.tasks.filter(isFinished).length, total: run.tasks.length })}
      {' · '}
      <Elapsed from={run.startedAt} to={run.finishedAt} />
      {' · '}
      {t('ui.usage.tokens', { tokens: formatCount(tokensIn(usageOf(run.tasks))) })}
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
  const standings = [...standingsOf(run, useDshConnected(run.dsh)).values()]
  return (
    <div aria-hidden className="flex h-0.75 gap-0.5">
      {SEGMENTS.map(([statuses, colour]) => {
        const tasks = standings.filter(({ status }) => statuses.includes(status)).length
        return tasks > 0 && <div key={colour} className={colour} style={{ flexGrow: tasks }} />
      })}
    </div>
  )
}
