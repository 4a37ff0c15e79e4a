// Check is read from the run, never typed.
import type { ReactNode } from 'react'
import type { RunFacts } from '#shared/workbench/run-facts.ts'
import { FindingItem } from '../../checks/review.tsx'
import { Section } from '../../components/layout.tsx'
import { type Status, StatusIcon } from '../../components/status-icon.tsx'
import { TaskLink } from '../../task/task-link.tsx'
import { useText } from '../../text/use-text.ts'
import { Gauges } from './gauges.tsx'
import { describeRefusal } from './lessons.ts'
import type { StoredCycle } from './moves.ts'
import type { Work } from './with-work.tsx'

interface Tally {
  name: 'passing' | 'firstPass' | 'repairedFindings' | 'refusals' | 'rounds'
  value: string
  /** Absent where there is nothing to judge. */
  status?: Status
}

export function tallyOf({ commands, firstPass, findings, refusals, rounds }: RunFacts): Tally[] {
  const share = (name: Tally['name'], some: number, all: number, otherwise: Status): Tally =>
    all === 0 ? { name, value: '–' } : { name, value: `${some}/${all}`, status: some === all ? 'good' : otherwise }
  return [
    share('passing', commands.filter(({ lastPassed }) => lastPassed).length, commands.length, 'bad'),
    share('repairedFindings', findings.filter(({ isRepaired }) => isRepaired).length, findings.length, 'bad'),
    share('firstPass', firstPass.passed, firstPass.of, 'idle'),
    { name: 'refusals', value: String(refusals.length), status: refusals.length > 0 ? 'bad' : undefined },
    { name: 'rounds', value: String(rounds) },
  ]
}

export function CheckStep({ cycle, work }: { cycle: StoredCycle; work?: Work }): ReactNode {
  const text = useText()
  const { t } = text
  if (!work) return <p className="text-muted">{t('cycles.check.noRun')}</p>
  const { run, facts } = work
  const { commands, findings, refusals } = facts
  return (
    <>
      <dl className="grid grid-cols-5 divide-x rounded-lg border">
        {tallyOf(facts).map(({ name, value, status }) => (
          <div key={name} className="flex flex-col-reverse justify-end px-2.5 py-2">
            <dt className="text-small text-muted">{t(`cycles.check.${name}`)}</dt>
            <dd className="flex items-center gap-1.5 text-title font-semibold tabular-nums">
              {value}
              {status && status !== 'idle' && <StatusIcon status={status} />}
            </dd>
          </div>
        ))}
      </dl>
      <Gauges cycle={cycle} facts={facts} className="grid grid-cols-2 gap-5" />
      {commands.length > 0 && (
        <Section title={t('cycles.check.commands')}>
          {commands.map(({ command, passes, failures, lastPassed }) => (
            <p key={command} className="flex items-center gap-2">
              <StatusIcon
                status={lastPassed ? 'good' : 'bad'}
                label={t(lastPassed ? 'cycles.check.lastPassed' : 'cycles.check.lastFailed')}
              />
              <code className="min-w-0 grow">{command}</code>
              <span className="shrink-0 text-small text-muted">{t('cycles.check.runs', { passes, failures })}</span>
            </p>
          ))}
        </Section>
      )}
      {findings.length > 0 && (
        <Section title={t('cycles.check.findings')}>
          <ul className="space-y-2">
            {findings.map(({ key, finding, rounds, isRepaired }) => (
              <FindingItem key={key} finding={finding} isBrief={isRepaired}>
                <span>{t(isRepaired ? 'cycles.check.repaired' : 'cycles.check.open')}</span>
                {rounds > 1 && <span>{t('cycles.check.inRounds', { count: rounds })}</span>}
              </FindingItem>
            ))}
          </ul>
        </Section>
      )}
      {refusals.length > 0 && (
        <Section title={t('cycles.check.refusals')}>
          {refusals.map((refusal) => (
            <p key={refusal.key} className="border-l-2 border-edge pl-2.5">
              <TaskLink run={run.id} task={refusal.task} tab="checks" />{' '}
              <span className="text-muted">{describeRefusal(text, refusal)}</span>
            </p>
          ))}
        </Section>
      )}
      {cycle.phase === 'check' && run.finishedAt === undefined && (
        <p className="text-small text-muted">{t('cycles.check.unfinished')}</p>
      )}
    </>
  )
}
