import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseAmount } from '../src/money.js'

test('thousands may be grouped', () => {
  assert.equal(parseAmount('1,240.50'), 124050)
})

test('a refund is negative', () => {
  assert.equal(parseAmount('-200.00'), -20000)
})

test('a misplaced comma is refused', () => {
  assert.throws(() => parseAmount('12,50'), /Not an amount/)
})
