import assert from 'node:assert/strict'
import { test } from 'node:test'
import { sum } from '../src/money.js'
import { split } from '../src/split.js'

test('the odd cent goes to the first sharer', () => {
  assert.deepEqual(split(10000, 3), [3334, 3333, 3333])
})

test('no cent is made or lost, refunds included', () => {
  for (let cents = -500; cents <= 500; cents++) {
    for (let sharers = 1; sharers <= 7; sharers++) assert.equal(sum(split(cents, sharers)), cents)
  }
})
