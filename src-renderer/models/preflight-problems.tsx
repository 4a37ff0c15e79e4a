import { type ReactNode, useMemo } from 'react'
import { preflight, type PreflightProblem } from '#shared/models/preflight.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { StatusIcon } from '../components/status-icon.tsx'
import { editRun } from '../editor/drafts.ts'
import { hrefOf } from '../state/location.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'

/** The routes of a staged run that would fail. It goes away as they are mended. */
export function PreflightProblems({ run }: { run: Run }): ReactNode {
  const { t, say } = useText()
  const settings = useSnapshot((snapshot) => snapshot.settings)
  const catalogue = useSnapshot(({ dsh }) => (run.dsh === 'user' ? dsh.catalogue : undefined))
  const problems = useMemo(() => {
    const tasks = plannedTasks(run).filter((task) => !isFinished(task))
    return catalogue ? preflight({ members: run.members, tasks }, settings, catalogue) : []
  }, [run, settings, catalogue])
  // One rule can fail a whole team.
  const groups = Map.groupBy(problems, ({ cause, fix }) => `${say(cause)} ${say(fix)}`)
  if (groups.size === 0) return null
  return (
    <div role="alert" className="space-y-1.5 rounded-lg bg-bad-soft px-3 py-2.5">
      <p className="flex gap-2 font-semibold">
        <StatusIcon status="bad" className="mt-0.75" />
        {t('models.preflight.title')}
      </p>
      <ul className="max-h-40 space-y-1.5 overflow-y-auto pl-5.5">
        {[...groups].map(([words, group]) => (
          <li key={words} className="wrap-anywhere">
            <strong className="font-semibold">
              {t('models.preflight.members', { names: group.map(({ member }) => member) })}
            </strong>{' '}
            {words} <FixLink run={run.id} origin={group[0]?.origin} />
          </li>
        ))}
      </ul>
    </div>
  )
}

function FixLink({ run, origin }: { run: string; origin?: PreflightProblem['origin'] }): ReactNode {
  const { t } = useText()
  if (origin === 'member' || origin === 'fallback') {
    return (
      <button type="button" onClick={() => editRun(run)} className="link">
        {t('models.preflight.editPlan')}
      </button>
    )
  }
  const section = origin === 'rule' || origin === 'complexity' ? 'models' : 'dsh'
  return (
    <a href={hrefOf({ screen: 'settings', section })} className="link">
      {t('models.preflight.openSettings')}
    </a>
  )
}
