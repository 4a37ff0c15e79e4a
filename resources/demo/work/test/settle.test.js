import assert from 'node:assert/strict'
import { test } from 'node:test'
import { settle } from '../src/settle.js'

test('the largest debt is paid first', () => {
  assert.deepEqual(settle(Object.entries({ a: 900, b: -200, c: -700 })), [
    { from: 'c', to: 'a', cents: 700 },
    { from: 'b', to: 'a', cents: 200 },
  ])
})

test('balances that cannot be settled are refused', () => {
  assert.throws(() => settle(Object.entries({ a: 900, b: -200 })), /add up to zero/)
})
