import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { passed } from '#shared/run/lookup.ts'
import type { Activity, HandIn } from '#shared/run/run.ts'
import { Disclosure } from '../components/disclosure.tsx'
import { Elapsed } from '../components/elapsed.tsx'
import { LineCounts } from '../components/line-counts.tsx'
import { type Status, STATUS_COLOUR, StatusIcon } from '../components/status-icon.tsx'
import { describeActivity, shortCommit } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { CheckRow, CommandLine, RunningCheck } from './check-row.tsx'
import { FileList } from './file-list.tsx'
import { BaseFailure, PathObjection } from './objection.tsx'
import { Result } from './result.tsx'
import { Review } from './review.tsx'

const LOOKS = {
  judging: { status: 'active', heading: 'bg-active-soft' },
  accepted: { status: 'good', heading: 'bg-good-soft' },
  refused: { status: 'bad', heading: 'bg-bad-soft' },
  conflict: { status: 'paused', heading: 'bg-shade' },
  referred: { status: 'paused', heading: 'bg-shade' },
  abandoned: { status: 'dropped', heading: 'bg-shade' },
} satisfies Record<string, { status: Status; heading: string }>

interface HandInCardProps {
  run: string
  handIn: HandIn
  /** Counted from 1. */
  number: number
  /** Whether the task has ended, so that a hand-in with no result will never get one. */
  isOver: boolean
  /** What the engine is doing for the task at this moment. */
  activity?: Activity
  showsFiles?: boolean
}

export function HandInCard({ run, handIn, number, isOver, activity, showsFiles }: HandInCardProps): ReactNode {
  const { t } = useText()
  const { submission, work, merged, checks, objection } = handIn
  // A conflict goes back to the member like a refusal, but is no fault of theirs.
  const result = objection?.kind === 'conflict' ? 'conflict' : (handIn.result ?? (isOver ? 'abandoned' : 'judging'))
  const { status, heading } = LOOKS[result]
  const title = t(`ui.handIn.title.${result}`, { number })
  return (
    <article aria-label={title} className="overflow-hidden rounded-lg border border-edge bg-card">
      <header className={clsx('flex items-center gap-1.5 px-2.5 py-1.5', heading)}>
        <StatusIcon status={status} />
        <h3 className={clsx('grow font-semibold', STATUS_COLOUR[status])}>{title}</h3>
        {handIn.byPerson && <span className="text-small font-medium">{t('ui.handIn.byYou')}</span>}
        <span className="text-small text-muted">
          {result === 'judging' && <Elapsed from={handIn.at} isBrief />}
          {result !== 'judging' && merged && <code title={merged.commit}>{shortCommit(merged.commit)}</code>}
        </span>
      </header>
      <div className="space-y-2 px-2.5 py-2">
        <Result run={run} handIn={handIn} />
        <Review submission={submission} />
        <div className="empty:hidden">
          {work && work.files.length > 0 && (
            <Disclosure
              startsOpen={showsFiles}
              summary={
                <span className="flex grow justify-between text-small">
                  {t('ui.checks.files', { count: work.files.length })}
                  <LineCounts changes={work.files} />
                </span>
              }
            >
              <FileList files={work.files} />
            </Disclosure>
          )}
          <PathObjection objection={objection} />
          {checks.map((check) => (
            <CheckRow key={check.id} check={check} startsOpen={!passed(check)} />
          ))}
          <BaseFailure objection={objection} />
          {handIn.waived?.map((command) => (
            <CommandLine key={command} status="dropped" command={command} note={t('ui.delivery.waived')} />
          ))}
          {result === 'judging' && activity && <JudgingStep activity={activity} />}
        </div>
      </div>
    </article>
  )
}

function JudgingStep({ activity }: { activity: Activity }): ReactNode {
  const text = useText()
  if ('command' in activity) return <RunningCheck activity={activity} />
  return (
    <p className="flex min-h-6 items-center gap-1.5 text-small text-muted">
      <StatusIcon status="active" />
      {describeActivity(text, activity)}
    </p>
  )
}
