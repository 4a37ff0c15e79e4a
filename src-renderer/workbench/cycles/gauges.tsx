// How far a run has come, and what it has used of its estimate.
import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Translator } from '#shared/i18n/translate.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import { runState } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import type { Cycle } from '#shared/workbench/cycles.ts'
import type { RunFacts } from '#shared/workbench/run-facts.ts'
import { type Status, StatusIcon } from '../../components/status-icon.tsx'
import { standingsOf } from '../../run/standing.ts'
import { useRunStatus } from '../../run/use-run-status.ts'
import { useDshConnected } from '../../state/snapshot.ts'
import { formatCount, formatDuration, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

const MINUTE_MS = 60_000

const FILLS: Partial<Record<Status, string>> = {
  good: 'bg-good',
  dropped: 'bg-wire',
  active: 'bg-active',
  needs: 'bg-needs',
  bad: 'bg-bad',
}

export function describeEstimate(
  text: Translator,
  { estimatedMinutes: minutes, estimatedTokens: tokens }: Cycle,
): string {
  const estimate = joinFacts(
    minutes !== undefined && formatDuration(text, minutes * MINUTE_MS),
    tokens !== undefined && text.t('cycles.tokens', { amount: formatCount(tokens) }),
  )
  return estimate || text.t('cycles.plan.noEstimate')
}

export function Meter({ share, status }: { share: number; status: Status }): ReactNode {
  return (
    <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-hover">
      <div
        className={clsx('h-full rounded-full', FILLS[status] ?? 'bg-muted')}
        style={{ width: `${Math.min(1, share) * 100}%` }}
      />
    </div>
  )
}

export function Progress({ run, facts }: { run: Run; facts: RunFacts }): ReactNode {
  const { t } = useText()
  const { status, label } = useRunStatus(runState(run), run.dsh)
  const standings = standingsOf(run, useDshConnected(run.dsh))
  const statuses = plannedTasks(run).map(({ id }) => standings.get(id)?.status ?? 'idle')
  return (
    <div className="space-y-1.5 text-small">
      <div aria-hidden className="flex h-1.5 overflow-hidden rounded-full bg-hover">
        {Object.entries(FILLS).map(([own, fill]) => (
          <div
            key={own}
            className={clsx(fill, 'motion-safe:transition-[width]')}
            style={{ width: `${(statuses.filter((one) => one === own).length / (statuses.length || 1)) * 100}%` }}
          />
        ))}
      </div>
      <p className="flex flex-wrap items-center justify-between gap-x-2 text-muted">
        {t('cycles.do.tasks', { finished: facts.finished, tasks: facts.tasks })}
        <span className="flex items-center gap-1">
          <StatusIcon status={status} className="size-3" />
          {label}
        </span>
      </p>
    </div>
  )
}

/** Time and tokens. */
export function Gauges({ cycle, facts, className }: { cycle: Cycle; facts: RunFacts; className: string }): ReactNode {
  const text = useText()
  const { t } = text
  const time = (minutes: number): string =>
    minutes < 1 ? t('cycles.check.underMinute') : formatDuration(text, minutes * MINUTE_MS)
  return (
    <div className={clsx('text-small', className)}>
      <Gauge
        label={t('cycles.check.time')}
        spent={facts.activeMs / MINUTE_MS}
        estimate={cycle.estimatedMinutes}
        format={time}
      />
      <Gauge
        label={t('cycles.check.tokens')}
        spent={facts.tokens}
        estimate={cycle.estimatedTokens}
        format={formatCount}
      />
    </div>
  )
}

interface GaugeProps {
  label: string
  spent: number
  estimate?: number
  format: (amount: number) => string
}

function Gauge({ label, spent, estimate, format }: GaugeProps): ReactNode {
  const { t } = useText()
  const share = estimate ? spent / estimate : 0
  return (
    <div className="space-y-1">
      <p className="flex flex-wrap justify-between gap-x-2 text-muted">
        {label}
        <span className="tabular-nums">
          <span className="font-medium text-ink">{format(spent)}</span>{' '}
          {estimate && t('cycles.check.of', { estimate: format(estimate) })}
        </span>
      </p>
      {estimate && <Meter share={share} status={share > 1 ? 'bad' : 'idle'} />}
      {share > 1 && (
        <p className="flex items-center gap-1 text-bad">
          <StatusIcon status="bad" className="size-3" />
          {t('cycles.check.over', { percent: Math.ceil((share - 1) * 100) })}
        </p>
      )}
    </div>
  )
}
