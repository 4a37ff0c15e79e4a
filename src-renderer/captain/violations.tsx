import { Fragment, type ReactNode } from 'react'
import { taskById } from '#shared/run/lookup.ts'
import { violationsOf } from '#shared/run/phases.ts'
import type { Run } from '#shared/run/run.ts'
import { Banner } from '../components/layout.tsx'
import { hasEnded } from '../run/standing.ts'
import { TaskLink } from '../task/task-link.tsx'
import { useText } from '../text/use-text.ts'

/** What holds a phase back. It goes away as each is mended. */
export function Violations({ run }: { run: Run }): ReactNode {
  const { t, say } = useText()
  const byTask = Map.groupBy(violationsOf(run), ({ task }) => task)
  if (byTask.size === 0 || hasEnded(run)) return null
  return (
    <Banner status="bad" title={t('captain.violations')}>
      {[...byTask].map(([task, violations]) => (
        <Fragment key={task}>
          <TaskLink run={run.id} task={taskById(run, task)} />
          <ul className="list-disc pl-4">
            {violations.map(({ reason }, index) => (
              <li key={index}>{say(reason)}</li>
            ))}
          </ul>
        </Fragment>
      ))}
    </Banner>
  )
}
