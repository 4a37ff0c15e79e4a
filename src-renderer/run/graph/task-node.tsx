import type { NodeProps } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { openTask } from '../../state/navigation.ts'
import { TaskFacts, TaskOutcome, useTaskNews } from '../../task/task-summary.tsx'
import { useText } from '../../text/use-text.ts'
import { Card, type CardNode } from './card.tsx'
import { taskOfNode } from './shape.ts'

export const TaskNode = memo(function TaskNode({ id, data: { run, dsh } }: NodeProps<CardNode>): ReactNode {
  const { t } = useText()
  const summary = useTaskNews(run, dsh, taskOfNode(id))
  if (!summary) return null
  const { task, status, news } = summary
  return (
    <Card
      node={id}
      status={status}
      state={t(`taskState.${task.state}`)}
      title={task.title}
      facts={<TaskFacts task={task} />}
      news={news ?? <TaskOutcome task={task} />}
      onOpen={() => openTask(run, task.id)}
    />
  )
})
