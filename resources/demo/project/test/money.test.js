import assert from 'node:assert/strict'
import { test } from 'node:test'
import { formatAmount, parseAmount } from '../src/money.js'

test('an amount is read to the cent', () => {
  assert.equal(parseAmount('12'), 1200)
  assert.equal(parseAmount('19.99'), 1999)
})

test('words are not an amount', () => {
  assert.throws(() => parseAmount('twelve'), /Not an amount/)
})

test('cents are printed with two decimals', () => {
  assert.equal(formatAmount(1205), '12.05')
})
