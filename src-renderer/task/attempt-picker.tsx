import type { ReactNode } from 'react'
import type { Task } from '#shared/run/run.ts'
import { formatMoment, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** The task as an earlier attempt left it, so that the tabs need know nothing of attempts. No id: as it is. */
export function asOfAttempt(task: Task, id: string): Task {
  const attempt = task.earlier.find((one) => one.id === id)
  return attempt ? { ...task, state: 'cancelled', attempt, earlier: [] } : task
}

interface AttemptPickerProps {
  task: Task
  /** The id of an earlier attempt. Empty: the present one. */
  value: string
  onChange: (attempt: string) => void
}

export function AttemptPicker({ task: { earlier, attempt }, value, onChange }: AttemptPickerProps): ReactNode {
  const text = useText()
  const { t } = text
  if (earlier.length === 0) return null
  const nth = (index: number): string => t('ui.attempt.number', { number: index + 1 })
  return (
    <div className="border-b bg-shade px-4 py-1.5">
      <select
        aria-label={t('ui.attempt.label')}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="field min-h-7 w-full text-small"
      >
        {earlier.map(({ id, member, startedAt }, index) => (
          <option key={id} value={id}>
            {joinFacts(nth(index), member, formatMoment(text, startedAt), t('ui.attempt.givenUp'))}
          </option>
        ))}
        <option value="">
          {joinFacts(nth(earlier.length), attempt?.member, t(attempt ? 'ui.attempt.latest' : 'ui.attempt.notStarted'))}
        </option>
      </select>
    </div>
  )
}
