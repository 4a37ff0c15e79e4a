// What a plan will run, and how those commands fare before any work.
import { FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import { isCaptains, plannedTasks } from '#shared/run/captain.ts'
import { passed } from '#shared/run/lookup.ts'
import { type Run, WHOLE_RUN } from '#shared/run/run.ts'
import { diffsOf } from '../captain/plan-diff.ts'
import { CheckRow, RunningCheck } from '../checks/check-row.tsx'
import { CodeList } from '../components/code-list.tsx'
import { CommandButton } from '../components/command-controls.tsx'
import { call } from '../engine/connection.ts'
import { PreflightProblems } from '../models/preflight-problems.tsx'
import { type Command, useFeedback } from '../state/commands.ts'
import { useActivity } from '../state/live-runs.ts'
import { joinFacts, shortCommit } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { OwnCommands } from '../workbench/team/own-commands.tsx'
import { Fact, Facts } from './facts.tsx'
import { RevisionFacts } from './revision-facts.tsx'

export function PlanEvidence({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const commands = [...run.prepare, ...run.tasks.flatMap((task) => task.verify)]
  const willGrow = plannedTasks(run).some(({ kind }) => kind === 'plan')
  return (
    <>
      <PreflightProblems run={run} />
      <Facts>
        <RevisionFacts
          run={run}
          author={run.tasks.findLast((task) => isCaptains(task) && task.state === 'completed')}
          diff={diffsOf(run).plan}
        />
        <Fact label={t('ui.gate.startsFrom')}>
          <code>{joinFacts(run.base.branch, shortCommit(run.base.commit))}</code>
        </Fact>
        <Fact label={t('ui.gate.commands')}>
          {commands.length > 0 ? (
            <CodeList items={commands} />
          ) : (
            t(willGrow ? 'captain.commandsToCome' : 'ui.gate.noCommands')
          )}
        </Fact>
        <OwnCommands members={Object.values(run.identities ?? {})} />
        {run.setup.copy.length > 0 && (
          <Fact label={t('ui.trial.copies')}>
            <CodeList items={run.setup.copy} />
          </Fact>
        )}
      </Facts>
      {commands.length > 0 && <Trial run={run} commands={commands} />}
    </>
  )
}

function Trial({ run, commands }: { run: Run; commands: string[] }): ReactNode {
  const { t } = useText()
  const activity = useActivity(run.id, WHOLE_RUN)
  const command: Command = {
    id: `try ${run.id}`,
    label: t('ui.trial.start'),
    icon: FlaskConical,
    perform: () => call('tryChecks', { run: run.id }),
  }
  const isUnderWay = useFeedback(({ underWay }) => underWay.has(command.id)) || activity !== undefined
  // Every trial begins with the plan's first command.
  const start = run.baselines.findLastIndex((check) => check.command === commands[0])
  const results = start < 0 ? [] : run.baselines.slice(start)
  const failures = results.filter((check) => !passed(check))

  const verdict = (): string => {
    const base = run.base.branch
    if (isUnderWay) return t('ui.trial.underWay', { base })
    if (failures.some(({ purpose }) => purpose === 'prepare')) return t('ui.trial.unprepared')
    if (failures.length > 0) return t('ui.trial.failures', { count: failures.length, base })
    const isWhole = commands.every((one) => results.some((check) => check.command === one))
    return t(isWhole ? 'ui.trial.passed' : 'ui.trial.hint', { base })
  }
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <CommandButton command={command} busy={isUnderWay} />
        <output className="text-small">{verdict()}</output>
      </div>
      <div className="rounded-md border bg-card px-2.5 py-1 empty:hidden">
        {results.map((check) => (
          <CheckRow key={check.id} check={check} startsOpen={check === failures[0]} />
        ))}
        <RunningCheck activity={activity} />
      </div>
    </>
  )
}
