import { type ReactNode, useMemo } from 'react'
import { sum } from '#shared/sum.ts'
import { type Insights, isWithin } from '#shared/workbench/insights.ts'
import { useIdleValue } from '../../state/idle.ts'
import { useText } from '../../text/use-text.ts'
import { type Chart, dateFormat, formatValue } from './charts.ts'
import { Plot } from './plot.tsx'

interface ChartProps {
  chart: Chart
  insights: Insights
}

export function ChartCard({ chart, insights }: ChartProps): ReactNode {
  const { t } = useText()
  // Laying out a table that nobody sees must not hold up the drawing.
  const figures = useIdleValue<ReactNode>(
    useMemo(() => <Figures chart={chart} insights={insights} />, [chart, insights]),
    null,
  )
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
      <Plot chart={chart} insights={insights} />
      <div className="sr-only">{figures}</div>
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
