import type { NodeProps } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { latestNote } from '../../room/posts.ts'
import { foldsOf } from '../../rounds/folds.ts'
import { useActivity, useRunPart } from '../../state/live-runs.ts'
import { openTask } from '../../state/navigation.ts'
import { useIsPast } from '../../state/past.tsx'
import { RemedyButton } from '../../task/remedy-button.tsx'
import { TaskFacts, TaskOutcome, useTaskNews } from '../../task/task-summary.tsx'
import { useText } from '../../text/use-text.ts'
import { Card, type CardNode } from './card.tsx'
import { RoundsNode } from './rounds-node.tsx'
import { taskOfNode } from './shape.ts'

export const TaskNode = memo(function TaskNode({ id, data }: NodeProps<CardNode>): ReactNode {
  const rounds = useRunPart(data.run, ({ tasks }) => foldsOf(tasks).rounds.get(taskOfNode(id)))
  return rounds ? <RoundsNode node={id} rounds={rounds} {...data} /> : <OneTask node={id} {...data} />
})

function OneTask({ node, run, dsh }: CardNode['data'] & { node: string }): ReactNode {
  const { t } = useText()
  const summary = useTaskNews(run, dsh, taskOfNode(node))
  const note = useRunPart(run, (held) => summary && latestNote(held, summary.task)?.text)
  const isThinking = useActivity(run, taskOfNode(node))?.kind === 'thinking'
  const isPast = useIsPast()
  if (!summary) return null
  const { task, status, news, remedy } = summary
  // A task that merely follows another needs no freeing, and the graph already shows which.
  const canBeFreed = !isPast && remedy && remedy.kind !== 'follow'
  return (
    <Card
      node={node}
      status={status}
      state={t(`taskState.${task.state}`)}
      title={task.title}
      facts={<TaskFacts task={task} />}
      news={(status === 'active' && isThinking && note ? `“${note}”` : news) ?? <TaskOutcome task={task} />}
      action={canBeFreed && <RemedyButton run={run} dsh={dsh} task={task.id} title={task.title} remedy={remedy} />}
      onOpen={() => openTask(run, task.id)}
    />
  )
}
