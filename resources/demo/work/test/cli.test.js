import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'

const tally = (...args) => execFileSync(process.execPath, ['src/cli.js', ...args], { encoding: 'utf8' })

test('the example trip is settled in three payments', () => {
  assert.deepEqual(tally('settle', 'examples/trip.csv').trim().split('\n'), [
    'West pays North 314.94',
    'East pays North 228.50',
    'South pays North 214.94',
  ])
})
