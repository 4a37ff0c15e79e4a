import type { ReactNode } from 'react'
import type { Run } from '#shared/run/run.ts'
import { navigate, panelOf, useLocation } from '../state/navigation.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { ChangesView } from './changes-view.tsx'
import { useCommentsOfRun } from './comments.ts'

/** The run's Changes tab. `task` narrows it to one task. */
export default function RunChanges({ run, task: chosen }: { run: Run; task?: string }): ReactNode {
  const { t } = useText()
  const task = run.tasks.find(({ id }) => id === chosen)
  const comments = Map.groupBy(useCommentsOfRun(run.id), (comment) => comment.task)
  const label = (name: string, id?: string): string => {
    // The bar below counts those of the one that is chosen.
    const count = id === task?.id ? undefined : comments.get(id)?.length
    return joinFacts(name, count !== undefined && t('changes.send.pending', { count }))
  }
  const choose = (id: string): void => {
    const panel = panelOf(useLocation.getState())
    navigate({ screen: 'run', run: run.id, panel, view: { tab: 'changes', task: id || undefined } }, { replace: true })
  }
  return (
    <ChangesView run={run} task={task}>
      <select
        aria-label={t('changes.scope')}
        value={task?.id ?? ''}
        onChange={(event) => choose(event.target.value)}
        className="field w-48 @3xl:w-64 truncate"
      >
        <option value="">{label(t('changes.wholeRun'))}</option>
        {run.tasks
          .filter((one) => one.attempt || one === task || comments.has(one.id))
          .map(({ id, title }) => (
            <option key={id} value={id}>
              {label(title, id)}
            </option>
          ))}
      </select>
    </ChangesView>
  )
}
