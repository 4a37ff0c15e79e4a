// What a card says of its cycle, which depends on the step that it is in.
import { Compass, Flag, Lightbulb, type LucideIcon, PenLine, Timer, Undo2, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { isReached } from '#shared/workbench/cycle-rules.ts'
import type { Cycle } from '#shared/workbench/cycles.ts'
import { StatusIcon } from '../../components/status-icon.tsx'
import { formatMoment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { tallyOf } from './check-step.tsx'
import { describeEstimate, Gauges, Progress } from './gauges.tsx'
import { mistakesIn } from './lessons.ts'
import type { StoredCycle } from './moves.ts'
import { ProposalTally } from './suggestions.tsx'
import { WithWork, type Work } from './with-work.tsx'

const MISTAKES_SHOWN = 3

export function CardFace({ cycle }: { cycle: StoredCycle }): ReactNode {
  const text = useText()
  const { t } = text
  const { phase, retrospective, closedAt } = cycle
  if (phase === 'plan') return <Planned cycle={cycle} />
  if (phase === 'do' || phase === 'check') {
    const Face = phase === 'do' ? Doing : Checking
    const unassigned = <p className="text-small text-muted">{t('cycles.do.unassigned')}</p>
    return <WithWork run={cycle.run}>{(work) => (work ? <Face cycle={cycle} {...work} /> : unassigned)}</WithWork>
  }
  return (
    <div className="space-y-2 text-small text-muted">
      {retrospective ? (
        <p className="line-clamp-4 text-ink">{retrospective}</p>
      ) : (
        <Line icon={PenLine}>{t('cycles.act.unwritten')}</Line>
      )}
      {phase === 'act' && <WithWork run={cycle.run}>{(work) => work && <Unlearnt cycle={cycle} {...work} />}</WithWork>}
      <ProposalTally cycle={cycle} />
      {closedAt && <p>{t('cycles.closed', { when: formatMoment(text, closedAt) })}</p>}
    </div>
  )
}

export function FailedChecks({ cycle: { failedChecks: count } }: { cycle: Cycle }): ReactNode {
  const { t } = useText()
  return (
    count > 0 && (
      <p className="flex w-fit shrink-0 items-center gap-1 rounded-full bg-bad-soft px-2 py-0.5 text-small text-bad">
        <Undo2 aria-hidden className="size-3" />
        {t('cycles.failed', { count })}
      </p>
    )
  )
}

function Line({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <p className="flex gap-1.5 text-small text-muted">
      <Icon aria-hidden className="mt-0.5 size-3" />
      <span className="line-clamp-2 min-w-0">{children}</span>
    </p>
  )
}

function Planned({ cycle }: { cycle: Cycle }): ReactNode {
  const text = useText()
  const { t } = text
  const { title, objective, milestones } = cycle
  return (
    <div className="space-y-1">
      {objective !== title && <p className="mb-2 line-clamp-4 text-small">{objective}</p>}
      {milestones.length > 0 && <Line icon={Flag}>{t('cycles.plan.count', { count: milestones.length })}</Line>}
      <Line icon={Timer}>{describeEstimate(text, cycle)}</Line>
    </div>
  )
}

function Doing({ cycle: { milestones, guidance }, run, facts }: Work & { cycle: Cycle }): ReactNode {
  const { t } = useText()
  const working = run.tasks.flatMap(({ state, attempt }) => (state === 'running' && attempt ? attempt.member : []))
  const latest = guidance.at(-1)
  const reached = milestones.filter((milestone) => isReached(milestone, run)).length
  return (
    <div className="space-y-1">
      <Progress run={run} facts={facts} />
      {milestones.length > 0 && <Line icon={Flag}>{t('cycles.do.reached', { reached, all: milestones.length })}</Line>}
      {working.length > 0 && <Line icon={Users}>{working.join(', ')}</Line>}
      {latest && <Line icon={Compass}>{latest.text}</Line>}
    </div>
  )
}

function Checking({ cycle, facts }: Work & { cycle: Cycle }): ReactNode {
  const text = useText()
  return (
    <>
      <ul className="space-y-0.5 text-small">
        {tallyOf(facts).flatMap(({ name, value, status }) =>
          status ? (
            <li key={name} className="flex items-center gap-1.5">
              <StatusIcon status={status} className="size-3" />
              <span className="grow text-muted">{text.t(`cycles.check.${name}`)}</span>
              <span className="font-medium tabular-nums">{value}</span>
            </li>
          ) : (
            []
          ),
        )}
      </ul>
      <Gauges cycle={cycle} facts={facts} className="space-y-2 border-t pt-2.5" />
    </>
  )
}

function Unlearnt({ cycle, facts }: Work & { cycle: Cycle }): ReactNode {
  const text = useText()
  const mistakes = mistakesIn(text, cycle, facts)
  if (mistakes.length === 0) return null
  return (
    <div className="space-y-1 border-t pt-2">
      <p className="flex justify-between font-medium text-ink">
        {text.t('cycles.act.learn')} <span className="tabular-nums">{mistakes.length}</span>
      </p>
      {mistakes.slice(0, MISTAKES_SHOWN).map(({ key, what }) => (
        <Line key={key} icon={Lightbulb}>
          {what}
        </Line>
      ))}
    </div>
  )
}
