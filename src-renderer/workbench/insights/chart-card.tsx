import { type ReactNode, useEffect, useState } from 'react'
import { type Insights, isWithin, sum } from '#shared/workbench/insights.ts'
import { useText } from '../../text/use-text.ts'
import { type Chart, dateFormat, formatValue } from './charts.ts'

interface ChartProps {
  chart: Chart
  insights: Insights
}

/** The chart and its table hold up the page, so they wait until the totals have been painted. */
function useDrawing({ chart, insights }: ChartProps): ReactNode {
  const [drawing, setDrawing] = useState<ReactNode>()
  useEffect(() => {
    let isWanted = true
    const painted = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    void Promise.all([import('./plot.tsx'), painted]).then(
      ([{ Plot }]) =>
        isWanted &&
        setDrawing(
          <>
            <div aria-hidden className="h-full">
              <Plot chart={chart} insights={insights} />
            </div>
            <div className="sr-only">
              <Figures chart={chart} insights={insights} />
            </div>
          </>,
        ),
    )
    return () => {
      isWanted = false
    }
  }, [chart, insights])
  return drawing
}

export function ChartCard(props: ChartProps): ReactNode {
  const { t } = useText()
  const { chart, insights } = props
  const drawing = useDrawing(props)
  const totals = chart.series.map((series) => series.valueOf(insights.total))
  const title = t(`insights.${chart.id}.title`)
  return (
    <section aria-label={title} className="relative min-w-0 rounded-lg border bg-card px-4 py-3">
      <header className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <h2 className="font-semibold">{title}</h2>
          <p className="text-small text-muted">{t(`insights.${chart.id}.about`)}</p>
        </div>
        <p data-total className="shrink-0 text-title font-semibold tabular-nums">
          {formatValue(chart, chart.isRate ? totals[0] : sum(totals.map((total) => total ?? 0)))}
        </p>
      </header>
      <div className="mt-1 h-40">{drawing}</div>
      {(chart.series.length > 1 || chart.id === 'member' || chart.id === 'model') && (
        <ul className="mt-1 flex flex-wrap gap-x-4 text-small text-muted">
          {chart.series.map(({ name, colour }, index) => (
            <li key={colour} className="flex min-w-0 items-center gap-1.5">
              <span className="size-2.5 shrink-0 rounded-xs" style={{ background: colour }} />
              <span className="truncate">{name}</span>
              <span className="text-ink tabular-nums">{formatValue(chart, totals[index])}</span>
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}

function Figures({ chart, insights: { buckets, adoptions, unit } }: ChartProps): ReactNode {
  const text = useText()
  const { t } = text
  const dates = dateFormat(text, unit)
  return (
    <table>
      <caption>{t(`insights.per.${unit}`)}</caption>
      <thead>
        <tr>
          {[t('insights.from'), ...chart.series.map(({ name }) => name), t('insights.rules')].map((name, index) => (
            <th key={index} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {buckets.map((bucket) => (
          <tr key={bucket.from}>
            <th scope="row">{dates.format(bucket.from)}</th>
            {chart.series.map((series) => (
              <td key={series.colour}>{formatValue(chart, series.valueOf(bucket))}</td>
            ))}
            <td>{adoptions.flatMap(({ at, title }) => (isWithin(at, bucket) ? title : [])).join('; ')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
