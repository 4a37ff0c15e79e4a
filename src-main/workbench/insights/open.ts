import { setTimeout as sleep } from 'node:timers/promises'
import type { ApiInput, Handlers } from '#shared/api/api.ts'
import type { InsightOutputs } from '#shared/api/insights.ts'
import type { Insights } from '#shared/workbench/insights.ts'
import type { Engine } from '../../engine/engine.ts'
import { RunDigests } from '../../store/run-digests.ts'
import { adoptionsIn } from './adoptions.ts'
import { type Ledger, ledgerOf } from './ledger.ts'
import { tally } from './tally.ts'

/** No run has this id, so only a host that drives every run drives it. */
const APP_IS_OPEN = ''
const READ_AHEAD_AFTER_MS = 2000

export function openInsights(engine: Engine): Pick<Handlers, keyof InsightOutputs> {
  const { database, records, shop, driver, stopping: signal } = engine
  let digests: RunDigests<Ledger> | undefined
  const ledgers = (): RunDigests<Ledger> => (digests ??= new RunDigests(database, shop.book, ledgerOf))
  const getInsights = (choice: ApiInput<'getInsights'>): Insights =>
    tally(ledgers().all(), adoptionsIn(records, choice.workspace), choice, Date.now())

  /** A run at a time, so that the first look is quick and nothing waits meanwhile. */
  async function readAhead(): Promise<void> {
    await driver.whenDriven(APP_IS_OPEN)
    await sleep(READ_AHEAD_AFTER_MS, undefined, { signal, ref: false })
    while (ledgers().advance()) await sleep(0, undefined, { signal, ref: false })
  }
  // What could not be read is tried again at the first look, which says why.
  readAhead().catch(() => {})

  return {
    getInsights,
    getInsightsCsv: async (choice) => (await import('./csv.ts')).asCsv(getInsights(choice), engine.translator()),
  }
}
