// For the gates that open when a member has run into a limit.
import type { ReactNode } from 'react'
import type { Budget } from '#shared/run/budget.ts'
import { taskById } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { latestNote } from '../room/posts.ts'
import { useActivity } from '../state/live-runs.ts'
import { hrefOf } from '../state/location.ts'
import { describeActivity, formatMoment, formatMoney, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

interface TaskProps {
  run: Run
  task: string
}

export function BudgetEvidence({ budget: { measure, spent, limit } }: { budget: Budget }): ReactNode {
  const { t, language } = useText()
  const amount = (value: number): string => (measure === 'money' ? formatMoney(value) : value.toLocaleString(language))
  const overshoot = spent - limit
  return (
    <div className="space-y-1 text-small">
      <div aria-hidden className="flex h-1.5 max-w-md gap-0.5 overflow-hidden rounded-full">
        <div className="bg-muted" style={{ width: `${(100 * limit) / Math.max(spent, limit)}%` }} />
        {overshoot > 0 && <div className="min-w-1 grow bg-bad" />}
      </div>
      <p className="flex flex-wrap gap-x-4">
        <span className="tabular-nums">
          {joinFacts(
            t(`ui.budget.${measure}`, { spent: amount(spent), limit: amount(limit) }),
            overshoot > 0 && t('ui.budget.over', { amount: amount(overshoot) }),
          )}
        </span>
        <SettingsLink section="budgets" />
      </p>
    </div>
  )
}

export function StallEvidence({ run, task }: TaskProps): ReactNode {
  const text = useText()
  const { t } = text
  const activity = useActivity(run.id, task)
  const note = latestNote(run, taskById(run, task))
  return (
    <div className="space-y-1 text-small">
      {activity && <p className="line-clamp-3">{t('ui.gate.now', { activity: describeActivity(text, activity) })}</p>}
      {note && (
        <p className="line-clamp-3">
          {t('ui.room.noteAt', { time: formatMoment(text, note.at) })} {note.text}
        </p>
      )}
      <p className="flex flex-wrap gap-x-4">
        <TaskLink run={run} task={task} tab="conversation" />
        <SettingsLink section="quality" />
      </p>
    </div>
  )
}

export function SwingEvidence(props: TaskProps): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-4 text-small">
      <TaskLink {...props} tab="conversation" />
      <TaskLink {...props} tab="changes" />
    </p>
  )
}

function TaskLink({ run, task, tab }: TaskProps & { tab: 'conversation' | 'changes' }): ReactNode {
  const { t } = useText()
  return (
    <a href={hrefOf({ screen: 'run', run: run.id, panel: { kind: 'task', task, tab } })} className="link">
      {t(tab === 'changes' ? 'ui.gate.readChanges' : 'ui.gate.readConversation')}
    </a>
  )
}

function SettingsLink({ section }: { section: 'budgets' | 'quality' }): ReactNode {
  const { t } = useText()
  return (
    <a href={hrefOf({ screen: 'settings', section })} className="link">
      {t(`ui.gate.settings.${section}`)}
    </a>
  )
}
