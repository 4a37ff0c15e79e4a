// What the person asked of a planner, what it said, and what it changed.
import type { ReactNode } from 'react'
import { CATALOGUES } from '#shared/i18n/translate.ts'
import { isCaptains } from '#shared/run/captain.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { DiffList } from '../captain/diff-list.tsx'
import type { PlanDiff } from '../captain/plan-diff.ts'
import { LateMarkdown } from '../components/late-markdown.ts'
import { useText } from '../text/use-text.ts'
import { Fact } from './facts.tsx'

/** What the engine records for a planner who gave no summary, in whichever language was set then. */
const NO_SUMMARY = new Set(Object.values(CATALOGUES).map(({ derived }) => derived.proposed))

interface RevisionFactsProps {
  run: Run
  /** The planning task that made it. */
  author?: Task
  diff?: PlanDiff
}

export function RevisionFacts({ run, author, diff }: RevisionFactsProps): ReactNode {
  const { t } = useText()
  const { member = '', handIns = [] } = author?.attempt ?? {}
  const summary = handIns.findLast(({ result }) => result !== 'refused')?.submission.summary
  const asked = author && lastRequestTo(author)
  return (
    <>
      {asked && (
        <Fact label={t('captain.diff.youAsked')}>
          <p title={asked} className="line-clamp-2">
            {asked.split('\n\n')[0]}
          </p>
        </Fact>
      )}
      {summary && !NO_SUMMARY.has(summary) && (
        <Fact label={t('captain.summary', { member })}>
          <LateMarkdown text={summary} />
        </Fact>
      )}
      {diff && (
        <Fact label={t('captain.diff.short')}>
          <DiffList run={run.id} diff={diff} omitsNewCommands={run.phase === 'active'} />
        </Fact>
      )}
    </>
  )
}

function lastRequestTo(task: Task): string | undefined {
  const notes = task.attempt?.handIns.flatMap(({ objection }) => (objection?.kind === 'person' && objection.note) || [])
  return notes?.at(-1) ?? (isCaptains(task) ? task.description : undefined)
}
