// A review's or verification's rounds from first to last: what was found, who repaired it, and the re-check.
import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { acceptedHandIn } from '#shared/run/lookup.ts'
import type { Round } from '#shared/run/rounds.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { FindingItem } from '../checks/review.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { hrefOf } from '../state/location.ts'
import { TaskOutcome, useTaskNews } from '../task/task-summary.tsx'
import { useText } from '../text/use-text.ts'

interface RoundListProps {
  run: Run
  rounds: Round[]
  /** For where the findings that are still open are shown apart. */
  omitsOpen?: boolean
}

export function RoundList({ run, rounds, omitsOpen }: RoundListProps): ReactNode {
  const { t } = useText()
  return (
    <ol aria-label={t('ui.rounds.label')}>
      {rounds.flatMap(({ check, findings, repairs }, index) => [
        <Stage
          key={check.id}
          run={run}
          task={check}
          label={t(index === 0 ? 'ui.rounds.first' : 'ui.rounds.recheck', { number: index + 1 })}
        >
          <FindingList findings={findings.filter(({ fate }) => !omitsOpen || fate !== 'open')} />
        </Stage>,
        ...repairs.map((repair) => <Stage key={repair.id} run={run} task={repair} label={repair.title} />),
      ])}
    </ol>
  )
}

export function FindingList({ findings }: Pick<Round, 'findings'>): ReactNode {
  return (
    <ul className="mt-1 space-y-1.5 empty:hidden">
      {findings.map((found, index) => (
        <FindingItem key={index} finding={found.finding} isBrief={found.fate !== 'open'}>
          <Fate {...found} />
        </FindingItem>
      ))}
    </ul>
  )
}

interface StageProps {
  run: Run
  task: Task
  label: string
  children?: ReactNode
}

function Stage({ run, task, label, children }: StageProps): ReactNode {
  const { t } = useText()
  const { status = 'idle', news } = useTaskNews(run.id, run.dsh, task.id) ?? {}
  const handIn = acceptedHandIn(task)
  // A round that found faults is a completed task, but no success.
  const hasFailed = status === 'good' && (handIn?.submission.verdict ?? 'pass') !== 'pass'
  return (
    <li className="group/stage flex gap-2">
      <div className="flex flex-col items-center gap-1 py-0.75">
        <StatusIcon status={hasFailed ? 'bad' : status} label={t(`taskState.${task.state}`)} />
        <span className="w-px grow bg-edge group-last/stage:hidden" />
      </div>
      <div className="min-w-0 grow pb-3 group-last/stage:pb-0">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <a
            href={hrefOf({ screen: 'run', run: run.id, panel: { kind: 'task', task: task.id } })}
            className="min-w-0 font-semibold underline decoration-wire underline-offset-2"
          >
            {label}
          </a>
          <span className="min-w-0 text-small text-muted">
            {task.attempt && `${task.attempt.member} · `}
            {handIn ? <TaskOutcome task={task} /> : news}
          </span>
        </p>
        {children}
      </div>
    </li>
  )
}

function Fate({ fate, reopened }: Round['findings'][number]): ReactNode {
  const { t } = useText()
  const shown = fate === 'open' ? reopened && 'reopened' : fate
  if (!shown) return null
  return (
    <span className={clsx('flex items-center gap-1 font-medium', shown === 'fixed' ? 'text-good' : 'text-bad')}>
      <StatusIcon status={shown === 'fixed' ? 'good' : 'bad'} className="size-3" />
      {t(`ui.rounds.fate.${shown}`)}
    </span>
  )
}
