// The charts' figures for a spreadsheet: a row for each day, week or month.
import { stringify } from 'csv-stringify/sync'
import type { Translator } from '#shared/i18n/translate.ts'
import { sum } from '#shared/sum.ts'
import { COUNTS, type Insights, isWithin } from '#shared/workbench/insights.ts'

export function asCsv({ buckets, spenders, adoptions }: Insights, { t }: Translator): string {
  const head = [
    t('insights.from'),
    ...COUNTS.map((count) => t(`insights.series.${count}`)),
    t('insights.firstPass.title'),
    t('insights.series.minutes'),
    t('insights.rules'),
    t('insights.series.tokens'),
    ...spenders.map((spender) => t('insights.tokensOf', { ...spender })),
  ]
  const rows = buckets.map((bucket) => [
    // Swedish writes the local date as ISO 8601 does, which every spreadsheet reads.
    new Date(bucket.from).toLocaleDateString('sv'),
    ...COUNTS.map((count) => bucket[count]),
    bucket.completed > 0 ? `${Math.round((100 * bucket.firstPass) / bucket.completed)}%` : '',
    Math.round(bucket.waitedMs / 60_000),
    adoptions.flatMap(({ at, title }) => (isWithin(at, bucket) ? title : [])).join('\n'),
    sum(bucket.tokens),
    ...bucket.tokens,
  ])
  // Without the mark, Excel reads Chinese as the system's code page. Where it splits at semicolons, only quotes keep a text whole.
  return stringify([head, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[;\t\r\n]/,
  })
}
