import type { NodeProps } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { isCaptains } from '#shared/run/captain.ts'
import type { Run } from '#shared/run/run.ts'
import { drawnDiff, type TaskChange } from '../../captain/plan-diff.ts'
import { labelOf } from '../../editor/words.ts'
import { latestNote } from '../../room/posts.ts'
import { foldsOf } from '../../rounds/folds.ts'
import { useActivity, useRunPart } from '../../state/live-runs.ts'
import { openTask } from '../../state/navigation.ts'
import { useIsPast } from '../../state/past.tsx'
import { RemedyButton } from '../../task/remedy-button.tsx'
import { TaskFacts, TaskOutcome, useTaskNews } from '../../task/task-summary.tsx'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Card, type CardNode } from './card.tsx'
import { RoundsNode } from './rounds-node.tsx'
import { nodeOf, taskOfNode } from './shape.ts'

export const TaskNode = memo(function TaskNode({ id, data }: NodeProps<CardNode>): ReactNode {
  const rounds = useRunPart(data.run, ({ tasks }) => foldsOf(tasks).rounds.get(taskOfNode(id)))
  return rounds ? <RoundsNode node={id} rounds={rounds} {...data} /> : <OneTask node={id} {...data} />
})

/** The captain's card shows the latest of its tasks. */
function shownOn({ tasks }: Run, host: string): string {
  return (tasks.find(isCaptains)?.id === host && tasks.findLast(isCaptains)?.id) || host
}

function OneTask({ node, run, dsh }: CardNode['data'] & { node: string }): ReactNode {
  const text = useText()
  const { t } = text
  const id = useRunPart(run, (held) => shownOn(held, taskOfNode(node))) ?? ''
  const change = useRunPart(run, (held) => drawnDiff(held)?.tasks.get(id))
  const summary = useTaskNews(run, dsh, id)
  const note = useRunPart(run, (held) => summary && latestNote(held, summary.task)?.text)
  const isThinking = useActivity(run, id)?.kind === 'thinking'
  const isPast = useIsPast()
  const isStaged = useRunPart(run, ({ phase }) => phase === 'staged')
  if (!summary) return change && <AbsentTask node={node} run={run} {...change} />
  const { task, status, news, remedy } = summary
  // A task that merely follows another needs no freeing, and the graph already shows which. Nor does a whole plan at its gate.
  const canBeFreed = !isPast && !isStaged && remedy && remedy.kind !== 'follow' && !change
  const fields = joinFacts(...(change?.keys ?? []).map((key) => labelOf(text, 'tasks', key)))
  return (
    <Card
      node={node}
      holds={[node, nodeOf({ kind: 'task', task: id })]}
      status={status}
      change={change?.change}
      isGate={task.kind === 'approval'}
      state={t(`taskState.${task.state}`)}
      title={(change?.after ?? task).title}
      facts={<TaskFacts task={task} />}
      news={
        fields
          ? t('captain.diff.fields', { fields })
          : ((status === 'active' && isThinking && note ? `“${note}”` : news) ?? <TaskOutcome task={task} />)
      }
      action={canBeFreed && <RemedyButton run={run} dsh={dsh} task={task.id} title={task.title} remedy={remedy} />}
      onOpen={() => openTask(run, task.id)}
    />
  )
}

/** One that a proposal would add, or that a revision has removed. */
function AbsentTask({ node, run, task, change }: TaskChange & { node: string; run: string }): ReactNode {
  const { t } = useText()
  return (
    <Card
      node={node}
      status={change === 'added' ? 'idle' : 'dropped'}
      change={change}
      isGate={task.kind === 'approval'}
      title={task.title}
      facts={<TaskFacts task={task} />}
      news={t(change === 'added' ? 'captain.diff.ifApproved' : 'captain.diff.gone')}
      onOpen={() => openTask(run, task.id)}
    />
  )
}
