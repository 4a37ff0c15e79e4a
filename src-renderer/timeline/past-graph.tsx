import { History as HistoryIcon } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { plannedTasks } from '#shared/run/captain.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { runState } from '#shared/run/progress.ts'
import { Button } from '../components/button.tsx'
import { RunGraph } from '../run/graph/run-graph.tsx'
import { PastProvider } from '../state/past.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import type { History } from './history.ts'
import type { Moment } from './scrubber.tsx'
import { formatClock, formatDateAndClock } from './words.ts'

interface PastGraphProps {
  history: History
  events: RunEvent[]
  moment: Moment
  onLeave: () => void
}

export function PastGraph({ history, events, moment: { at, count }, onLeave }: PastGraphProps): ReactNode {
  const text = useText()
  const { t } = text
  const run = useMemo(() => history.at(events, count), [history, events, count])
  const tasks = plannedTasks(run)
  const progress =
    tasks.length > 0
      ? t('ui.run.progress', { finished: tasks.filter(isFinished).length, total: tasks.length })
      : t('captain.firstPlan.planning')
  return (
    <section
      data-replayed={count}
      aria-label={t('changes.timeline.past')}
      className="flex min-w-0 flex-3 flex-col @5xl:border-r"
    >
      <header className="flex shrink-0 items-center gap-2 bg-active-soft px-4 py-2">
        <HistoryIcon aria-hidden className="text-active" />
        <strong className="font-semibold whitespace-nowrap">{t('changes.timeline.past')}</strong>
        <span title={formatDateAndClock(text, at)} className="grow truncate text-muted tabular-nums">
          {joinFacts(formatClock(at), progress, t(`runState.${runState(run)}`))}
        </span>
        <Button onClick={onLeave}>{t('changes.timeline.backToNow')}</Button>
      </header>
      <PastProvider run={run} at={at}>
        <RunGraph run={run} />
      </PastProvider>
    </section>
  )
}
