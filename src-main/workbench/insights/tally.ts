// Sums the runs' ledgers over a period.
import type { ApiInput } from '#shared/api/api.ts'
import { sum } from '#shared/sum.ts'
import {
  type Adoption,
  type Bucket,
  COUNTS,
  type Insights,
  type Measures,
  type Spender,
} from '#shared/workbench/insights.ts'
import { waitedMs } from '#shared/workbench/run-facts.ts'
import { cutUp, startOf } from './calendar.ts'
import type { Ledger } from './ledger.ts'

const SHORTEST_DAYS = 7

const nothing = (): Measures => ({
  completed: 0,
  firstPass: 0,
  refusals: 0,
  repairs: 0,
  restarts: 0,
  waitedMs: 0,
  tokens: [],
})

export function tally(
  all: Ledger[],
  adoptions: Adoption[],
  { days, workspace }: ApiInput<'getInsights'>,
  now: number,
): Insights {
  const ledgers = all.filter((ledger) => ledger.dsh !== 'demo' && ledger.workspace === (workspace ?? ledger.workspace))
  const daysAgo = startOf('day', now, 1 - (days ?? SHORTEST_DAYS))
  const from = days
    ? daysAgo
    : startOf(
        'day',
        ledgers.reduce((first, { createdAt }) => Math.min(first, createdAt), daysAgo),
      )
  const { unit, spans } = cutUp(from, now)
  const buckets = spans.map((span): Bucket => ({ ...span, ...nothing() }))
  const indexOf = (at: number): number => buckets.findLastIndex((bucket) => bucket.from <= at)

  const spent = new Map<string, Spender & { tokens: number[] }>()
  for (const ledger of ledgers) {
    for (const count of COUNTS)
      for (const at of ledger.times[count]) {
        const bucket = buckets[indexOf(at)]
        if (bucket) bucket[count]++
      }
    const opened = ledger.gates[0]?.openedAt ?? now
    const closed = ledger.gates.reduce((last, gate) => Math.max(last, gate.closed?.at ?? now), opened)
    for (const bucket of buckets.slice(Math.max(0, indexOf(opened)), indexOf(closed) + 1))
      bucket.waitedMs += waitedIn(ledger, bucket, now)
    for (const { at, member, model, tokens } of ledger.spending.filter((one) => one.at >= from)) {
      const [key, index] = [`${member}\0${model}`, indexOf(at)]
      const own = spent.get(key) ?? { member, model, tokens: buckets.map(() => 0) }
      own.tokens[index] = (own.tokens[index] ?? 0) + tokens
      spent.set(key, own)
    }
  }

  const spenders = [...spent.values()].toSorted((a, b) => sum(b.tokens) - sum(a.tokens))
  const total = { ...nothing(), tokens: spenders.map(({ tokens }) => sum(tokens)) }
  for (const [index, bucket] of buckets.entries()) {
    bucket.tokens = spenders.map(({ tokens }) => tokens[index] ?? 0)
    for (const measure of [...COUNTS, 'waitedMs'] as const) total[measure] += bucket[measure]
  }
  return {
    unit,
    buckets,
    total,
    spenders: spenders.map(({ member, model }) => ({ member, model })),
    adoptions: adoptions.filter(({ at }) => at >= from).toSorted((a, b) => a.at - b.at),
  }
}

function waitedIn({ gates }: Ledger, { from, to }: Bucket, now: number): number {
  const clipped = gates.map((gate) => ({
    ...gate,
    openedAt: Math.max(gate.openedAt, from),
    closed: { at: Math.min(gate.closed?.at ?? now, to) },
  }))
  return waitedMs({ gates: clipped }, now)
}
