import { Compass, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { isReached } from '#shared/workbench/cycle-rules.ts'
import { CommandButton } from '../../components/command-controls.tsx'
import { Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { Tick } from '../../components/tick.tsx'
import { call } from '../../engine/connection.ts'
import { type Standing, standingsOf } from '../../run/standing.ts'
import { useActivity } from '../../state/live-runs.ts'
import { updateRecord } from '../../state/records.ts'
import { useDshConnected } from '../../state/snapshot.ts'
import { useAction } from '../../state/use-action.ts'
import { TaskLink } from '../../task/task-link.tsx'
import { describeActivity, formatMoment, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Composer } from './composer.tsx'
import { Progress } from './gauges.tsx'
import type { StoredCycle } from './moves.ts'
import type { Work } from './with-work.tsx'

export function DoStep({ cycle, work }: { cycle: StoredCycle; work?: Work }): ReactNode {
  const { t } = useText()
  return (
    <>
      {work ? <Progress {...work} /> : <p className="text-muted">{t('cycles.do.noRun')}</p>}
      {work && <AtWork run={work.run} />}
      {cycle.milestones.length > 0 && <Milestones cycle={cycle} run={work?.run} />}
      <Guidance cycle={cycle} isIdle={work?.run.finishedAt !== undefined} />
    </>
  )
}

function AtWork({ run }: { run: Run }): ReactNode {
  const standings = [...standingsOf(run, useDshConnected(run.dsh)).values()]
  return (
    <ul className="space-y-1 empty:hidden">
      {standings
        .filter(({ task }) => task.attempt && !isFinished(task))
        .map((standing) => (
          <TaskAtWork key={standing.task.id} run={run.id} {...standing} />
        ))}
    </ul>
  )
}

function TaskAtWork({ run, task, status, reason }: Standing & { run: string }): ReactNode {
  const text = useText()
  const activity = useActivity(run, task.id)
  return (
    <li className="flex items-center gap-2">
      <StatusIcon status={status} />
      <TaskLink run={run} task={task} />
      <span className="min-w-0 flex-1 truncate text-small text-muted">
        {joinFacts(task.attempt?.member, reason ? text.say(reason) : activity && describeActivity(text, activity))}
      </span>
    </li>
  )
}

function Milestones({ cycle, run }: { cycle: StoredCycle; run?: Run }): ReactNode {
  const { t } = useText()
  const { milestones } = cycle
  const ticking = useAction((index: number, ticked: boolean) =>
    updateRecord('cycle', cycle, {
      milestones: milestones.map((one, at) => (at === index ? { ...one, isReached: ticked } : one)),
    }),
  )
  const reached = milestones.map((milestone) => isReached(milestone, run))
  return (
    <Section title={t('cycles.do.reached', { reached: reached.filter(Boolean).length, all: milestones.length })}>
      <div>
        {milestones.map(({ title, task, isReached: isTicked }, index) =>
          cycle.phase === 'done' || run?.tasks.some(({ id }) => id === task) ? (
            <p key={index} className="flex min-h-6 items-center gap-1.5">
              <StatusIcon
                status={reached[index] ? 'good' : 'idle'}
                label={t(reached[index] ? 'cycles.do.isReached' : 'cycles.do.notReached')}
              />
              {title}
            </p>
          ) : (
            <Tick key={index} checked={isTicked} onTick={(ticked) => ticking.start(index, ticked)}>
              {title}
            </Tick>
          ),
        )}
      </div>
      <Problems refusal={ticking.refusal} />
    </Section>
  )
}

function Guidance({ cycle: { id, phase, guidance }, isIdle }: { cycle: StoredCycle; isIdle: boolean }): ReactNode {
  const text = useText()
  const { t } = text
  const isOpen = phase !== 'act' && phase !== 'done'
  if (!isOpen && guidance.length === 0) return null
  return (
    <Section title={t('cycles.do.guidance')}>
      <ul className="space-y-1 empty:hidden">
        {guidance.map(({ at, text: words }) => (
          <li key={words} className="flex items-start gap-2 rounded-lg bg-shade py-1.5 pr-2.5 pl-2.5">
            <Compass aria-hidden className="mt-0.75 text-muted" />
            <p className="min-w-0 grow whitespace-pre-wrap">{words}</p>
            <span className="mt-0.5 shrink-0 text-small text-muted">{formatMoment(text, at)}</span>
            {isOpen && (
              <CommandButton
                isIconOnly
                className="-my-1 -mr-2"
                command={{
                  id: `withdraw ${id} ${at}`,
                  label: t('cycles.do.withdraw'),
                  icon: X,
                  perform: () => call('withdrawGuidance', { cycle: id, text: words }),
                }}
              />
            )}
          </li>
        ))}
      </ul>
      {isOpen && (
        <Composer
          name={`guidance ${id}`}
          label={t('cycles.do.give')}
          action={t('cycles.do.send')}
          hint={t(isIdle ? 'cycles.do.idle' : 'cycles.do.guidanceHint')}
          onSend={(words) => call('giveGuidance', { cycle: id, text: words })}
        />
      )}
    </Section>
  )
}
