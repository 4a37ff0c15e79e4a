import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import type { RunEvent } from '#shared/run/events.ts'
import { replay } from '#shared/run/fold.ts'
import type { Run } from '#shared/run/run.ts'
import { History } from './history.ts'
import { placeOf, scaleOf, ticksOf, timeAt } from './scale.ts'

const MINUTE = 60_000

it('replays from its snapshots what a replay from the start gives, in any order, as the run grows', async () => {
  const run = { revision: 0, tasks: [], waivedCommits: [] } as unknown as Run
  const events: RunEvent[] = [
    { type: 'run.staged', run, at: 0 },
    ...Array.from({ length: 350 }, (_, at): RunEvent => ({ type: 'run.waived', commit: String(at), at })),
  ]
  await fc.assert(
    fc.property(fc.array(fc.oneof(fc.integer({ min: 1, max: 351 }), fc.constantFrom(99, 100, 101))), (counts) => {
      const history = new History()
      for (const count of counts) expect(history.at(events.slice(0, count), count)).toEqual(replay(events, count))
    }),
  )
})

it('draws a night at a gate short, and puts no tick in it', () => {
  const busy = [
    { from: 0, to: 10 * MINUTE },
    { from: 610 * MINUTE, to: Infinity },
  ]
  const scale = scaleOf({ from: 0, to: 620 * MINUTE }, busy)
  expect(scale.map(({ width, isShortened }) => [width.toFixed(2), isShortened])).toEqual([
    ['0.46', false],
    ['0.07', true],
    ['0.46', false],
  ])
  expect(ticksOf(scale, 0.2).map((at) => at / MINUTE)).toEqual([5, 615])
})

it('finds the time of any place, and the place of that time', async () => {
  const periods = fc.array(
    fc.tuple(fc.nat(100 * MINUTE), fc.nat(MINUTE)).map(([from, ms]) => ({ from, to: from + ms })),
  )
  await fc.assert(
    fc.property(periods, fc.nat(1000), (busy, notch) => {
      const scale = scaleOf({ from: 0, to: 90 * MINUTE }, busy)
      expect(placeOf(scale, timeAt(scale, notch / 1000))).toBeCloseTo(notch / 1000)
    }),
  )
})
