// The drawing of one chart. The library is large, so this file loads after the figures are on the screen.
import type { ReactNode } from 'react'
import { Bar, CartesianGrid, ComposedChart, Line, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts'
import { type Bucket, type Insights, isWithin } from '#shared/workbench/insights.ts'
import { useText } from '../../text/use-text.ts'
import { type Chart, dateFormat, formatValue } from './charts.ts'

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } }
const MOST_DATES = 6

export function Plot({ chart, insights }: { chart: Chart; insights: Insights }): ReactNode {
  const { buckets, adoptions, unit } = insights
  const dates = dateFormat(useText(), unit)
  const { step = 1 } = chart
  const numbered = adoptions.map((adoption, index) => ({ ...adoption, number: index + 1 }))
  const adoptedIn = (bucket: Bucket): typeof numbered => numbered.filter(({ at }) => isWithin(at, bucket))
  const valueOf = (index: number) => (bucket: Bucket) => {
    const value = chart.series[index]?.valueOf(bucket)
    return value === undefined ? null : value / step
  }

  function describe(bucket: Bucket | undefined): ReactNode {
    return (
      bucket && (
        <div className="floating max-w-64 px-2.5 py-1.5 text-small">
          <p className="font-semibold">{dates.format(bucket.from)}</p>
          {chart.series.map((series) => (
            <p key={series.colour} className="flex justify-between gap-4">
              <span className="truncate text-muted">{series.name}</span>
              <span className="shrink-0 tabular-nums">{formatValue(chart, series.valueOf(bucket))}</span>
            </p>
          ))}
          {adoptedIn(bucket).map(({ id, number, title }) => (
            <p key={id} className="truncate">{`${number}. ${title}`}</p>
          ))}
        </div>
      )
    )
  }

  return (
    <ComposedChart
      responsive
      accessibilityLayer={false}
      data={buckets}
      margin={{ top: 18, right: 12 }}
      className="size-full"
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="from"
        scale="band"
        height={22}
        interval={Math.ceil(buckets.length / MOST_DATES) - 1}
        tickFormatter={(from: number) => dates.format(from)}
      />
      <YAxis
        {...AXIS}
        width={56}
        interval={0}
        allowDecimals={chart.isRate === true}
        domain={[0, chart.isRate ? 1 : 'auto']}
        tickFormatter={(value: number) => (value === 0 ? '0' : chart.format(value * step))}
      />
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={{ stroke: 'var(--color-edge)' }}
        content={({ label }) => describe(buckets.find(({ from }) => from === label))}
      />
      {chart.series.map(({ colour }, index) =>
        chart.isRate ? (
          <Line
            key={colour}
            dataKey={valueOf(index)}
            stroke={colour}
            strokeWidth={1.5}
            dot={{ r: 2, fill: colour }}
            connectNulls
            isAnimationActive={false}
          />
        ) : (
          <Bar
            key={colour}
            dataKey={valueOf(index)}
            stackId="all"
            fill={colour}
            maxBarSize={28}
            isAnimationActive={false}
          />
        ),
      )}
      {buckets.map((bucket) => {
        const [first, ...more] = adoptedIn(bucket).map(({ number }) => number)
        const value = [first, ...more.slice(-1)].join('–')
        return (
          first && (
            <ReferenceLine
              key={bucket.from}
              x={bucket.from}
              stroke="var(--color-ink)"
              strokeDasharray="3 3"
              label={{ value, position: 'top', fill: 'var(--color-ink)', fontSize: 11 }}
            />
          )
        )
      })}
    </ComposedChart>
  )
}
