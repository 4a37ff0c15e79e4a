// The run's Timeline tab: who did what when, the log of it, and the graph as it was at any moment.
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react'
import type { RunEvent } from '#shared/run/events.ts'
import type { Run } from '#shared/run/run.ts'
import { Problems } from '../components/problems.tsx'
import { hasEnded } from '../run/standing.ts'
import { useClock } from '../state/clock.ts'
import { ChartView } from './chart-view.tsx'
import { rowsOf } from './chart.ts'
import { History } from './history.ts'
import { LogView } from './log-view.tsx'
import { logOf } from './log.ts'
import { PastGraph } from './past-graph.tsx'
import { scaleOf } from './scale.ts'
import { type Moment, Scrubber } from './scrubber.tsx'
import { useEvents } from './use-events.ts'

export default function Timeline({ run }: { run: Run }): ReactNode {
  const { value, refusal } = useEvents(run.id)
  // A busy run must not keep the page from hearing the person.
  const [shownRun, events] = [useDeferredValue(run), useDeferredValue(value)]
  return (
    <div className="@container flex min-h-0 grow flex-col">
      <Problems refusal={refusal} />
      {events && <Loaded run={shownRun} events={events} />}
    </div>
  )
}

function Loaded({ run, events }: { run: Run; events: RunEvent[] }): ReactNode {
  const [past, setPast] = useState<Moment>()
  const history = useHistory(events)
  // Time stands still during a replay, or the scale would slide under the scrubber.
  const now = Math.max(useClock(!hasEnded(run) && !past), events.at(-1)?.at ?? 0)
  const end = hasEnded(run) ? (events.at(-1)?.at ?? now) : now

  const entries = useMemo(() => logOf(run, events), [run, events])
  const rows = useMemo(() => rowsOf(run, events), [run, events])
  const scale = useMemo(() => {
    const spans = rows.flatMap(({ tracks }) => tracks.flat().flatMap((bar) => bar.spans))
    const busy = spans.filter(({ phase }) => phase === 'working' || phase === 'checking')
    return scaleOf({ from: run.createdAt, to: end }, busy)
  }, [rows, run.createdAt, end])

  return (
    <>
      <ChartView run={run} rows={rows} scale={scale} now={end} playhead={past?.at}>
        <Scrubber scale={scale} entries={entries} past={past} onChange={setPast} />
      </ChartView>
      <div className="flex min-h-0 grow">
        {past && <PastGraph history={history} events={events} moment={past} onLeave={() => setPast(undefined)} />}
        <LogView
          run={run}
          entries={entries}
          past={past?.count}
          onReplay={(count) => setPast({ count, at: events[count - 1]?.at ?? end })}
          className={past ? 'flex-2 @max-5xl:hidden' : 'grow'}
        />
      </div>
    </>
  )
}

/** Makes its snapshots one to a turn of the event loop, so that they are there before the scrubber is touched. */
function useHistory(events: RunEvent[]): History {
  const [history] = useState(() => new History())
  useEffect(() => {
    const timer = setInterval(() => history.advance(events) || clearInterval(timer))
    return () => clearInterval(timer)
  }, [history, events])
  return history
}
