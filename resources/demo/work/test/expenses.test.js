import assert from 'node:assert/strict'
import { test } from 'node:test'
import { readExpenses } from '../src/expenses.js'

const HEADER = 'what,amount,paid by,shared by\n'

test('a row becomes an expense', () => {
  assert.deepEqual(readExpenses(HEADER + 'Cabin,"1,240.00",a,a;b'), [
    { what: 'Cabin', cents: 124000, paidBy: 'a', sharedBy: ['a', 'b'] },
  ])
})

test('a fault names the row as the spreadsheet numbers it', () => {
  assert.throws(() => readExpenses(HEADER + 'Ferry,lots,a,a'), /Row 2: Not an amount/)
})
