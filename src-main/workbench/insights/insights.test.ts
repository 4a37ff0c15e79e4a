import * as fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { createTranslator } from '#shared/i18n/translate.ts'
import { sum } from '#shared/sum.ts'
import { cutUp, startOf } from './calendar.ts'
import { asCsv } from './csv.ts'
import { ledgerOf } from './ledger.ts'
import { sampleRun } from './sample-run.ts'
import { tally } from './tally.ts'

const HOUR = 3_600_000
const onDay = (day: number, hour = 12) => new Date(2026, 5, day, hour).getTime()
const task = (more = {}) => ({ member: '小明', model: 'flash', tokens: 100, refusals: 0, ...more })
const ledger = (more) =>
  ledgerOf(sampleRun({ id: 'r', stagedAt: onDay(10), waitMs: 0, tasks: [task()], ...more }).after)

afterEach(() => void vi.unstubAllEnvs())

test('each fact counts on its own day, and a wait is split at midnight', () => {
  const tasks = [task(), task({ member: 'bo', model: 'pro', tokens: 900, refusals: 2 })]
  const { buckets, spenders } = tally(
    [ledger({ stagedAt: onDay(9, 22), waitMs: 3 * HOUR, tasks })],
    [],
    { days: 2 },
    onDay(10),
  )
  expect(spenders).toEqual([
    { member: 'bo', model: 'pro' },
    { member: '小明', model: 'flash' },
  ])
  expect(buckets).toMatchObject([
    { completed: 0, waitedMs: 2 * HOUR, tokens: [0, 0] },
    { completed: 2, firstPass: 1, refusals: 2, waitedMs: HOUR, tokens: [900, 100] },
  ])
})

test('the demo, other workspaces and earlier runs do not count, and an errand only costs', () => {
  const ledgers = [
    { dsh: 'demo' },
    { workspace: '/other' },
    { stagedAt: onDay(1) },
    { origin: { kind: 'room', id: 'r' } },
  ].map(ledger)
  expect(tally(ledgers, [], { days: 7, workspace: '/project' }, onDay(10)).total).toMatchObject({
    completed: 0,
    tokens: [100],
  })
  expect(tally(ledgers, [], {}, onDay(10)).total).toMatchObject({ completed: 2, tokens: [300] })
})

test('however a period is cut, in whatever zone, nothing is lost or counted twice', async () => {
  const runs = fc.array(fc.record({ hoursAgo: fc.integer({ min: 100, max: 20_000 }), hours: fc.nat(100) }), {
    maxLength: 5,
  })
  const zone = fc.constantFrom('Asia/Shanghai', 'America/Santiago', 'Europe/Berlin')
  await fc.assert(
    fc.property(runs, zone, (samples, name) => {
      vi.stubEnv('TZ', name)
      const now = onDay(10)
      const ledgers = samples.map(({ hoursAgo, hours }) =>
        ledger({ stagedAt: now - hoursAgo * HOUR, waitMs: hours * HOUR }),
      )
      const { total, buckets } = tally(ledgers, [], {}, now)
      expect([total.completed, total.waitedMs]).toEqual([samples.length, HOUR * sum(samples.map(({ hours }) => hours))])
      expect(buckets.map(({ from }) => startOf('day', from))).toEqual(buckets.map(({ from }) => from))
    }),
    { seed: 8, numRuns: 60 },
  )
  expect([30, 90, 365].map((days) => cutUp(onDay(10 - days), onDay(10)).unit)).toEqual(['day', 'week', 'month'])
})

test('the CSV has a byte-order mark and CRLF, and no text of a user’s starts a formula', () => {
  const adoptions = [{ id: 'a', at: onDay(10), title: '=SUM(1;2) "规则"' }]
  const insights = tally([ledger({ tasks: [task({ model: '@x,y' })] })], adoptions, { days: 1 }, onDay(10))
  const [head, ...rest] = asCsv(insights, createTranslator('zh-CN')).split('\r\n')
  expect(head).toMatch(/^\uFEFF起始日期,.*,"Token：小明 使用 @x,y"$/)
  expect(rest).toEqual([`2026-06-10,1,1,0,0,0,100%,0,"'=SUM(1;2) ""规则""",100,100`, ''])
})
