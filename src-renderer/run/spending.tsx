import type { ReactNode } from 'react'
import { budgetsOf, moneyOf } from '#shared/run/budget.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { formatCount, formatMoney, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** As in `412k of 2M tokens · cost 1.24`. The tooltip has every budget of the run. */
export function Spending({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const settings = useSnapshot((snapshot) => snapshot.settings)
  const money = moneyOf(run.tasks.flatMap(attemptsOf), settings.prices)
  const lines = new Map(
    budgetsOf(run, undefined, settings).map(({ measure, spent, limit }) => {
      const format = measure === 'money' ? formatMoney : formatCount
      return [measure, t(`ui.budget.${measure}`, { spent: format(spent), limit: format(limit) })]
    }),
  )
  const cost = money !== undefined && (lines.get('money') ?? t('ui.usage.cost', { amount: formatMoney(money) }))
  return (
    <span title={[...lines.values(), t('ui.budget.uncached')].join('\n')}>{joinFacts(lines.get('tokens'), cost)}</span>
  )
}
