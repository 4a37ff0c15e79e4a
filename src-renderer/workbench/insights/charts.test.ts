import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ticksUpTo } from './charts.ts'

test('an axis holds its highest bar in a few round steps of whole units', async () => {
  expect([ticksUpTo(0), ticksUpTo(3), ticksUpTo(1700)]).toEqual([
    [0, 1],
    [0, 1, 2, 3],
    [0, 500, 1000, 1500, 2000],
  ])
  const property = fc.property(fc.nat(1e9), fc.constantFrom(1, 1000, 60_000), (most, unit) => {
    const ticks = ticksUpTo(most, unit)
    expect(ticks.at(-1)).toBeGreaterThanOrEqual(most)
    expect(ticks.at(-2)).toBeLessThan(most || 1)
    expect(ticks.length).toBeLessThanOrEqual(5)
    expect(ticks.filter((tick) => tick % unit !== 0)).toEqual([])
  })
  await fc.assert(property, { seed: 8 })
})
