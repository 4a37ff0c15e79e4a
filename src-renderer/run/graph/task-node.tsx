import type { NodeProps } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { openTask } from '../../state/navigation.ts'
import { useIsPast } from '../../state/past.tsx'
import { RemedyButton } from '../../task/remedy-button.tsx'
import { TaskFacts, TaskOutcome, useTaskNews } from '../../task/task-summary.tsx'
import { useText } from '../../text/use-text.ts'
import { Card, type CardNode } from './card.tsx'
import { taskOfNode } from './shape.ts'

export const TaskNode = memo(function TaskNode({ id, data: { run, dsh } }: NodeProps<CardNode>): ReactNode {
  const { t } = useText()
  const summary = useTaskNews(run, dsh, taskOfNode(id))
  const isPast = useIsPast()
  if (!summary) return null
  const { task, status, news, remedy } = summary
  // A task that merely follows another needs no freeing, and the graph already shows which.
  const canBeFreed = !isPast && remedy && remedy.kind !== 'follow'
  return (
    <Card
      node={id}
      status={status}
      state={t(`taskState.${task.state}`)}
      title={task.title}
      facts={<TaskFacts task={task} />}
      news={news ?? <TaskOutcome task={task} />}
      action={canBeFreed && <RemedyButton run={run} dsh={dsh} task={task.id} title={task.title} remedy={remedy} />}
      onOpen={() => openTask(run, task.id)}
    />
  )
})
