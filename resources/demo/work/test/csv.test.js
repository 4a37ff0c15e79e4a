import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseCsv } from '../src/csv.js'

test('rows end with either kind of line break', () => {
  assert.deepEqual(parseCsv('a,b\r\nc,\n'), [
    ['a', 'b'],
    ['c', ''],
  ])
})

test('quotes protect commas and quotes', () => {
  assert.deepEqual(parseCsv('"1,240","the ""big"" one"'), [['1,240', 'the "big" one']])
})

test('an unclosed quote names its row', () => {
  assert.throws(() => parseCsv('a\n"b'), /Row 2/)
})
