// What approving would do to a run that is under way: at an approval in its plan, or of the captain's proposal.
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { plannersBefore } from '#shared/plan/approval.ts'
import { pathText } from '#shared/plan/fault.ts'
import { descendantsOf } from '#shared/plan/graph.ts'
import { commandsOf, type Plan } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { artifactsFor } from '#shared/run/artifacts.ts'
import { plannerOf } from '#shared/run/captain.ts'
import { newTask, taskById } from '#shared/run/lookup.ts'
import type { Effect } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { ArtifactLinks } from '../artifacts/artifact-links.tsx'
import { diffsOf } from '../captain/plan-diff.ts'
import { CodeList } from '../components/code-list.tsx'
import { Problems } from '../components/problems.tsx'
import { PreflightProblems } from '../models/preflight-problems.tsx'
import { useText } from '../text/use-text.ts'
import { Fact, Facts } from './facts.tsx'
import { RevisionFacts } from './revision-facts.tsx'

/** The list of changes says these already. */
const LISTED = new Set<Effect['kind']>(['added', 'removed', 'changed', 'commands', 'team'])

export function ApprovalEvidence({ run, task }: { run: Run; task: string }): ReactNode {
  const { t } = useText()
  const planners = plannersBefore(run.tasks, task)
  const author = run.tasks.findLast((other) => planners.some((planner) => planner === plannerOf(run, other)))
  const documents = artifactsFor(run).map(({ name }) => name)
  const behind = descendantsOf(run.tasks, task)
  const commands = commandsOf({ prepare: [], tasks: behind })
  return (
    <>
      <PreflightProblems run={run} />
      <Facts>
        <RevisionFacts run={run} author={author} diff={diffsOf(run).plan} />
        {documents.length > 0 && (
          <Fact label={t('captain.approval.toRead')}>
            <ArtifactLinks run={run.id} names={documents} />
          </Fact>
        )}
        <Fact label={t('ui.gate.commands')}>
          {commands.length > 0 ? <CodeList items={commands} /> : t('ui.gate.noCommands')}
        </Fact>
      </Facts>
    </>
  )
}

export function ProposalEvidence({ run, task }: { run: Run; task: string }): ReactNode {
  const { t, say } = useText()
  const diff = diffsOf(run).proposal
  if (!diff?.verdict) return null
  const { faults, effects } = diff.verdict
  const approved = new Set(commandsOf(run))
  const commands = commandsOf(diff.after).filter((command) => !approved.has(command))
  const consequences = effects
    .filter(({ kind }) => !LISTED.has(kind))
    .toSorted((a, b) => Number(b.disruptive) - Number(a.disruptive))
  const problems = faults.map(({ message, path }) => ({ message, place: { path: pathText(path) } }))
  return (
    <>
      {faults.length > 0 ? (
        <Problems refusal={new Refusal('input', problems)}>
          <p className="font-medium">{t('captain.diff.stale')}</p>
        </Problems>
      ) : (
        <PreflightProblems run={asIfApproved(run, diff.after)} />
      )}
      <Facts>
        <RevisionFacts run={run} author={taskById(run, task)} diff={diff} />
        {consequences.length > 0 && (
          <Fact label={t('captain.diff.effects')}>
            <ul className="space-y-0.5">
              {consequences.map(({ message, disruptive }, index) => (
                <li key={index} className={disruptive ? 'font-semibold' : undefined}>
                  {disruptive && (
                    <TriangleAlert
                      aria-label={t('captain.diff.disruptive')}
                      className="mr-1.5 inline align-text-top text-needs"
                    />
                  )}
                  {say(message)}
                </li>
              ))}
            </ul>
          </Fact>
        )}
        {commands.length > 0 && (
          <Fact label={t('captain.diff.newCommands')}>
            <CodeList items={commands} />
          </Fact>
        )}
      </Facts>
    </>
  )
}

/** For checking the routes of members and tasks that the run does not have yet. */
function asIfApproved(run: Run, { members, tasks }: Plan): Run {
  const known = new Map(run.tasks.map((task) => [task.id, task]))
  return { ...run, members, tasks: tasks.map((task) => ({ ...(known.get(task.id) ?? newTask(task, [])), ...task })) }
}
