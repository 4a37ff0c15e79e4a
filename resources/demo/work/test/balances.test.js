import assert from 'node:assert/strict'
import { test } from 'node:test'
import { balancesOf } from '../src/balances.js'

test('the payer is owed the shares of the others', () => {
  const balances = balancesOf([{ cents: 10000, paidBy: 'a', sharedBy: ['a', 'b', 'c'] }])
  assert.deepEqual(Object.fromEntries(balances), { a: 6666, b: -3333, c: -3333 })
})

test('a full refund undoes its expense', () => {
  const expense = { cents: 1001, paidBy: 'a', sharedBy: ['b', 'c'] }
  const balances = balancesOf([expense, { ...expense, cents: -1001 }])
  assert.deepEqual([...balances.values()], [0, 0, 0])
})
