import type { ReactNode } from 'react'
import { captainsWork, plannedTasks } from '#shared/run/captain.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Banner } from '../components/layout.tsx'
import { hasEnded } from '../run/standing.ts'
import { openTask } from '../state/navigation.ts'
import { useTaskNews } from '../task/task-summary.tsx'
import { useText } from '../text/use-text.ts'

/** From a request until the captain's answer comes to a gate. */
export function CaptainNotice({ run }: { run: Run }): ReactNode {
  const task = captainsWork(run)
  return task && plannedTasks(run).length > 0 && !hasEnded(run) && <AtWork run={run} task={task} />
}

function AtWork({ run, task }: { run: Run; task: Task }): ReactNode {
  const { t } = useText()
  const { status = 'idle', news } = useTaskNews(run.id, run.dsh, task.id) ?? {}
  if (status === 'needs') return null
  const watch = <Button onClick={() => openTask(run.id, task.id)}>{t('captain.ask.watch')}</Button>
  return (
    <Banner status={status} title={t('captain.ask.atWork')} action={watch}>
      <span className="text-muted">{news}</span>
    </Banner>
  )
}
