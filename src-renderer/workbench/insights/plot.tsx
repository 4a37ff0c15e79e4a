// The drawing of one chart. Every place in it is a share of its box, so nothing is measured and it follows the window.
import { clsx } from 'clsx'
import { type ReactNode, useState } from 'react'
import { sum } from '#shared/sum.ts'
import { type Bucket, type Insights, isWithin } from '#shared/workbench/insights.ts'
import { useText } from '../../text/use-text.ts'
import { type Chart, dateFormat, formatValue, ticksUpTo } from './charts.ts'

const MOST_DATES = 6
const RATE_TICKS = [0, 0.25, 0.5, 0.75, 1]

const percent = (share: number): string => `${100 * share}%`

export function Plot({ chart, insights }: { chart: Chart; insights: Insights }): ReactNode {
  const { buckets, adoptions, unit } = insights
  const dates = dateFormat(useText(), unit)
  const [pointed, point] = useState<number>()
  const stacks = buckets.map((bucket) => chart.series.map((series) => series.valueOf(bucket) ?? 0))
  const ticks = chart.isRate ? RATE_TICKS : ticksUpTo(Math.max(...stacks.map(sum)), chart.step)
  const top = Math.max(...ticks)
  const numbered = adoptions.map((adoption, index) => ({ ...adoption, number: index + 1 }))
  return (
    <div aria-hidden className="relative mt-6 mr-3 mb-7 ml-14 h-30 text-[11px] whitespace-nowrap text-muted">
      {ticks.map((tick) => (
        <div key={tick} className="absolute inset-x-0 border-t" style={{ bottom: percent(tick / top) }}>
          <span className="absolute right-full -translate-y-1/2 pr-2">{tick === 0 ? '0' : chart.format(tick)}</span>
        </div>
      ))}
      <div className="relative flex h-full" onPointerLeave={() => point(undefined)}>
        {buckets.map((bucket, index) => {
          const adopted = numbered.filter(({ at }) => isWithin(at, bucket))
          return (
            <div
              key={bucket.from}
              onPointerEnter={() => point(index)}
              className="relative flex min-w-0 flex-1 flex-col-reverse items-center hover:bg-ink/5"
            >
              {!chart.isRate &&
                chart.series.map(({ colour }, layer) => {
                  const value = stacks[index]?.[layer]
                  const style = { background: colour, height: percent((value ?? 0) / top) }
                  return value ? <div key={colour} data-bar className="w-4/5 max-w-7" style={style} /> : null
                })}
              {index % Math.ceil(buckets.length / MOST_DATES) === 0 && (
                <span className="absolute top-full mt-1">{dates.format(bucket.from)}</span>
              )}
              {adopted.length > 0 && (
                <div data-adoption className="absolute inset-y-0 border-l border-dashed border-ink text-ink">
                  <span className="absolute bottom-full -translate-x-1/2">
                    {[...new Set([adopted[0]?.number, adopted.at(-1)?.number])].join('–')}
                  </span>
                </div>
              )}
              {index === pointed && (
                <Note isLate={index >= buckets.length / 2} title={dates.format(bucket.from)}>
                  {chart.series.map((series) => (
                    <p key={series.colour} className="flex justify-between gap-4">
                      <span className="truncate text-muted">{series.name}</span>
                      <span className="tabular-nums">{formatValue(chart, series.valueOf(bucket))}</span>
                    </p>
                  ))}
                  {adopted.map(({ id, number, title }) => (
                    <p key={id} className="truncate">{`${number}. ${title}`}</p>
                  ))}
                </Note>
              )}
            </div>
          )
        })}
      </div>
      {chart.isRate && <RateLine chart={chart} buckets={buckets} />}
    </div>
  )
}

/** On the side of its column that has more room. */
function Note({ isLate, title, children }: { isLate: boolean; title: string; children: ReactNode }): ReactNode {
  return (
    <div
      className={clsx(
        'floating pointer-events-none absolute top-0 mx-1 w-max max-w-56 px-2.5 py-1.5 text-small text-ink',
        isLate ? 'right-full' : 'left-full',
      )}
    >
      <p className="font-semibold">{title}</p>
      {children}
    </div>
  )
}

/** It passes over the buckets that have nothing to measure. */
function RateLine({ chart: { series }, buckets }: { chart: Chart; buckets: Bucket[] }): ReactNode {
  const points = buckets.flatMap((bucket, index) => {
    const rate = series[0]?.valueOf(bucket)
    return rate === undefined ? [] : { x: percent((index + 0.5) / buckets.length), y: percent(1 - rate) }
  })
  return (
    <svg className="pointer-events-none absolute inset-0 size-full overflow-visible fill-active stroke-active">
      {points.map(({ x, y }, index) => (
        <g key={x}>
          <line x1={points[index - 1]?.x ?? x} y1={points[index - 1]?.y ?? y} x2={x} y2={y} strokeWidth={1.5} />
          <circle cx={x} cy={y} r={2} />
        </g>
      ))}
    </svg>
  )
}
