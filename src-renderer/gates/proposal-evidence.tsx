// What a model has made of the plan, and what approving that in mid-run would do.
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { pathText } from '#shared/plan/fault.ts'
import { descendantsOf } from '#shared/plan/graph.ts'
import { commandsOf, type Plan } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { isCaptains, plannerOf } from '#shared/run/captain.ts'
import { newTask, taskById } from '#shared/run/lookup.ts'
import type { Effect } from '#shared/run/revision.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { plannersBefore } from '#shared/plan/approval.ts'
import { DiffList } from '../captain/diff-list.tsx'
import { diffsOf, type PlanDiff } from '../captain/plan-diff.ts'
import { CodeList } from '../components/code-list.tsx'
import { Markdown } from '../components/markdown.tsx'
import { Problems } from '../components/problems.tsx'
import { PreflightProblems } from '../models/preflight-problems.tsx'
import { useText } from '../text/use-text.ts'
import { Fact, Facts } from './facts.tsx'

/** The list of changes says these already. */
const LISTED = new Set<Effect['kind']>(['added', 'removed', 'changed', 'commands'])

interface RevisionFactsProps {
  run: Run
  /** The planning task that made it. */
  author?: Task
  diff?: PlanDiff
}

export function RevisionFacts({ run, author, diff }: RevisionFactsProps): ReactNode {
  const { t } = useText()
  const attempt = author?.attempt
  const handIn = attempt?.handIns.findLast(({ result }) => result !== 'refused')
  const sentBack = attempt?.handIns.findLast(({ objection }) => objection?.kind === 'person')?.objection
  const asked = [
    author && isCaptains(author) && author.description,
    sentBack?.kind === 'person' && sentBack.note,
  ].filter(Boolean)
  return (
    <>
      {handIn && asked.length > 0 && (
        <Fact label={t('captain.diff.youAsked')}>
          <p className="line-clamp-3 whitespace-pre-line">{asked.join('\n')}</p>
        </Fact>
      )}
      {handIn && handIn.submission.summary !== t('derived.proposed') && (
        <Fact label={t('captain.summary', { member: attempt?.member ?? '' })}>
          <Markdown text={handIn.submission.summary} />
        </Fact>
      )}
      {diff && (
        <Fact label={t('captain.diff.short')}>
          <DiffList run={run.id} diff={diff} />
        </Fact>
      )}
    </>
  )
}

export function ApprovalEvidence({ run, task }: { run: Run; task: string }): ReactNode {
  const { t } = useText()
  const planners = plannersBefore(run.tasks, task)
  const author = run.tasks.findLast((other) => planners.some((planner) => planner === plannerOf(run, other)))
  const behind = descendantsOf(run.tasks, task)
  const commands = commandsOf({ prepare: [], tasks: behind })
  return (
    <>
      <PreflightProblems run={run} />
      <Facts>
        <RevisionFacts run={run} author={author} diff={diffsOf(run).plan} />
        <Fact label={t('captain.approval.behind')}>{t('ui.run.tasks', { count: behind.length })}</Fact>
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
  const { faults, effects, candidates } = diff.verdict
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
        <PreflightProblems run={asIfApproved(run, diff.after, candidates)} />
      )}
      <Facts>
        <RevisionFacts run={run} author={taskById(run, task)} diff={diff} />
        {consequences.length > 0 && (
          <Fact label={t('captain.diff.effects')}>
            <ul className="space-y-0.5">
              {consequences.map(({ message, disruptive }, index) => (
                <li key={index} className={disruptive ? 'flex gap-1.5 font-semibold' : undefined}>
                  {disruptive && (
                    <TriangleAlert aria-label={t('captain.diff.disruptive')} className="mt-px text-needs" />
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
function asIfApproved(run: Run, { members, tasks }: Plan, candidates: Map<string, string[]>): Run {
  const states = new Map(run.tasks.map(({ id, state }) => [id, state]))
  const asTask = (contract: Plan['tasks'][number]): Task => ({
    ...newTask(contract, candidates.get(contract.id) ?? []),
    state: states.get(contract.id) ?? 'pending',
  })
  return { ...run, members, tasks: tasks.map(asTask) }
}
