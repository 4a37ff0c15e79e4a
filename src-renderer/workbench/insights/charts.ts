// What each chart shows. The drawing and the table for screen readers are both made from this.
import type { Translator } from '#shared/i18n/translate.ts'
import { sum } from '#shared/sum.ts'
import type { Count, Insights, Measures, Spender, Unit } from '#shared/workbench/insights.ts'
import { formatCount, formatDuration } from '../../text/format.ts'
import { dateFormatFor } from '../../text/intl.ts'

export interface Series {
  name: string
  colour: string
  /** Undefined: there is nothing to measure. */
  valueOf: (measures: Measures) => number | undefined
}

export interface Chart {
  id: 'throughput' | 'firstPass' | 'rework' | 'waiting' | keyof Spender
  /** Stacked, if there are several. */
  series: Series[]
  format: (value: number) => string
  /** A share, from 0 to 1, drawn as a line. */
  isRate?: boolean
  /** The axis counts in whole ones of this. */
  step?: number
}

/** One hue, since the others mean a state. Neighbours differ in lightness. */
const COLOURS = [
  'var(--color-active)',
  'color-mix(in oklab, var(--color-active) 45%, var(--color-card))',
  'var(--color-ink)',
  'var(--color-muted)',
  'var(--color-edge)',
]
const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS

const coloured = (series: Omit<Series, 'colour'>[]): Series[] =>
  series.map((one, index) => ({ ...one, colour: COLOURS[index] ?? '' }))

export function chartsOf(insights: Insights, text: Translator): Chart[] {
  const { t, language } = text
  const whole = (value: number): string => value.toLocaleString(language)
  const counts = (...names: Count[]): Series[] =>
    coloured(names.map((count) => ({ name: t(`insights.series.${count}`), valueOf: (measures) => measures[count] })))
  const rate = ({ completed, firstPass }: Measures): number | undefined =>
    completed > 0 ? firstPass / completed : undefined
  const longestWait = Math.max(...insights.buckets.map(({ waitedMs }) => waitedMs))
  return [
    { id: 'throughput', series: counts('completed'), format: whole },
    {
      id: 'firstPass',
      series: coloured([{ name: t('insights.series.firstPass'), valueOf: rate }]),
      format: (share) => `${Math.round(100 * share)}%`,
      isRate: true,
    },
    { id: 'rework', series: counts('refusals', 'repairs', 'restarts'), format: whole },
    {
      id: 'waiting',
      series: coloured([{ name: t('insights.waiting.title'), valueOf: ({ waitedMs }) => waitedMs }]),
      format: (ms) =>
        ms >= HOUR_MS
          ? t('insights.hours', { hours: whole(Math.round((10 * ms) / HOUR_MS) / 10) })
          : formatDuration(text, ms),
      step: [HOUR_MS, MINUTE_MS].find((step) => longestWait >= step) ?? 1000,
    },
    ...(['member', 'model'] as const).map((id) => ({ id, series: tokensBy(id, insights, text), format: formatCount })),
  ]
}

/** The largest apart, and the rest together. */
function tokensBy(side: keyof Spender, { spenders, total }: Insights, { t }: Translator): Series[] {
  const among = (names: string[]) => {
    const included = spenders.map((spender) => names.includes(spender[side]))
    return ({ tokens }: Measures): number => sum(tokens.filter((_, index) => included[index]))
  }
  const all = [...new Set(spenders.map((spender) => spender[side]))]
    .map((name) => ({ name, valueOf: among([name]) }))
    .toSorted((a, b) => b.valueOf(total) - a.valueOf(total))
  if (all.length <= COLOURS.length) return coloured(all)
  const rest = all.splice(COLOURS.length - 1).map(({ name }) => name)
  return coloured([...all, { name: t('insights.series.others'), valueOf: among(rest) }])
}

/** From 0 to at least `most`, in up to four round steps, each a whole number of `unit`. */
export function ticksUpTo(most: number, unit = 1): number[] {
  const least = Math.max(1, most / unit / 4)
  const power = 10 ** Math.floor(Math.log10(least))
  const gap = unit * power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10)
  return Array.from({ length: Math.max(1, Math.ceil(most / gap)) + 1 }, (_, index) => index * gap)
}

export const formatValue = ({ format }: Chart, value: number | undefined): string =>
  value === undefined ? '–' : format(value)

export function dateFormat({ language }: Translator, unit: Unit): Intl.DateTimeFormat {
  return dateFormatFor(language, unit === 'month' ? 'month' : 'day')
}
