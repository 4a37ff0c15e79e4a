// One card for a review or verification with all its repairs and rounds.
import type { ReactNode } from 'react'
import type { Round } from '#shared/run/rounds.ts'
import { foremostOf, tasksIn } from '../../rounds/folds.ts'
import { useTally } from '../../rounds/use-tally.ts'
import { navigate } from '../../state/navigation.ts'
import { useIsPast } from '../../state/past.tsx'
import { RemedyButton } from '../../task/remedy-button.tsx'
import { TaskOutcome, useTaskNews } from '../../task/task-summary.tsx'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Card, type CardNode } from './card.tsx'
import { nodeOf, taskOfNode } from './shape.ts'

export function RoundsNode({
  node,
  run,
  dsh,
  rounds,
}: CardNode['data'] & { node: string; rounds: Round[] }): ReactNode {
  const { t } = useText()
  const first = taskOfNode(node)
  const summary = useTaskNews(run, dsh, foremostOf(rounds)?.id ?? first)
  const tally = useTally(rounds)
  const isPast = useIsPast()
  if (!summary) return null
  const { task, status, news, remedy } = summary
  const title = rounds[0]?.check.title ?? task.title
  const canBeFreed = !isPast && remedy && remedy.kind !== 'follow'
  const doing = news && task.kind === 'repair' ? t('ui.rounds.repairing', { news }) : news
  return (
    <>
      {/* The edge of a second card, to show that this one is a pile. */}
      <div className="absolute inset-x-2 top-full h-1 rounded-b-md border border-t-0 border-edge bg-shade" />
      <Card
        node={node}
        holds={tasksIn(rounds).map(({ id }) => nodeOf({ kind: 'task', task: id }))}
        status={status}
        state={t(`taskState.${task.state}`)}
        title={title}
        facts={tally}
        news={
          doing ? (
            joinFacts(status === 'active' && task.attempt?.member, doing)
          ) : (
            <>
              {task.attempt?.member} · <TaskOutcome task={task} />
            </>
          )
        }
        action={canBeFreed && <RemedyButton run={run} dsh={dsh} task={task.id} title={title} remedy={remedy} />}
        onOpen={() => navigate({ screen: 'run', run, panel: { kind: 'rounds', task: first } })}
      />
    </>
  )
}
