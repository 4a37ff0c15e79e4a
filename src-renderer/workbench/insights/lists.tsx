// What the charts only hint at, in full.
import type { ReactNode } from 'react'
import type { Insights } from '#shared/workbench/insights.ts'
import { useText } from '../../text/use-text.ts'
import { dateFormatFor } from '../../text/intl.ts'

function ListCard({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="min-w-0 space-y-1.5 rounded-lg border bg-card px-4 py-3">
      <h2 className="font-semibold">{title}</h2>
      {children}
    </section>
  )
}

/** Under the numbers that mark them on the charts. */
export function Adoptions({ insights: { adoptions } }: { insights: Insights }): ReactNode {
  const { t, language } = useText()
  const dates = dateFormatFor(language, 'dayOfYear')
  return (
    <ListCard title={t('insights.rules')}>
      {adoptions.length === 0 && <p className="text-muted">{t('insights.noRules')}</p>}
      <ol className="divide-y empty:hidden">
        {adoptions.map(({ id, at, title }, index) => (
          <li key={id} className="flex items-baseline gap-3 py-1">
            <span className="min-w-4 text-small font-semibold tabular-nums">{index + 1}</span>
            <span className="min-w-0 grow">{title}</span>
            <span className="shrink-0 text-small text-muted">{dates.format(at)}</span>
          </li>
        ))}
      </ol>
    </ListCard>
  )
}

export function SpendingTable({ insights: { spenders, total } }: { insights: Insights }): ReactNode {
  const { t, language } = useText()
  const numbers = new Intl.NumberFormat(language)
  return (
    <ListCard title={t('insights.spending.title')}>
      <table className="w-full text-left wrap-anywhere">
        <thead className="text-small text-muted">
          <tr className="*:font-normal">
            <th>{t('insights.spending.member')}</th>
            <th>{t('insights.spending.model')}</th>
            <th className="text-right">{t('insights.series.tokens')}</th>
          </tr>
        </thead>
        <tbody>
          {spenders.map(({ member, model }, index) => (
            <tr key={index} className="border-t *:py-1">
              <td>{member}</td>
              <td>{model}</td>
              <td className="text-right tabular-nums">{numbers.format(total.tokens[index] ?? 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </ListCard>
  )
}
