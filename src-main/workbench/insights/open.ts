import type { ApiInput, Handlers } from '#shared/api/api.ts'
import type { InsightOutputs } from '#shared/api/insights.ts'
import type { Insights } from '#shared/workbench/insights.ts'
import type { Engine } from '../../engine/engine.ts'
import type { RunDigests } from '../../store/run-digests.ts'
import { adoptionsIn } from './adoptions.ts'
import { ledgerOf } from './ledger.ts'
import { tally } from './tally.ts'

export function openInsights(engine: Engine, digests: RunDigests): Pick<Handlers, keyof InsightOutputs> {
  const ledgers = digests.of(ledgerOf)
  const getInsights = (choice: ApiInput<'getInsights'>): Insights =>
    tally(ledgers(), adoptionsIn(engine.records, choice.workspace), choice, Date.now())
  return {
    getInsights,
    getInsightsCsv: async (choice) => (await import('./csv.ts')).asCsv(getInsights(choice), engine.translator()),
  }
}
