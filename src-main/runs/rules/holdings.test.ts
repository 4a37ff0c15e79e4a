import { expect, test } from 'vitest'
import { acceptHandIn, receiveHandIn } from './hand-ins.ts'
import { seatToReturnTo } from './holdings.ts'
import { after, approvedRun, seat, start } from './test-run.ts'

test('a member returns to its kept seat only while no attempt of any run is in that lane', () => {
  const begun = after(approvedRun(), [start('a')])
  const landB = [start('b'), seat('b', 'lane-1'), receiveHandIn('r-b', 'h', { summary: 's' }), acceptHandIn('r-b')]
  const run = after(begun, landB, 1)
  expect(seatToReturnTo(run, 'ana', [run])?.lane).toBe('lane-1')

  const olderTaskMovedIn = after(run, [seat('a', 'lane-1')])
  expect(seatToReturnTo(olderTaskMovedIn, 'ana', [olderTaskMovedIn])).toBeUndefined()
  const otherRun = after(approvedRun('other'), [start('a'), seat('a', 'lane-1')])
  expect(seatToReturnTo(run, 'ana', [run, otherRun])).toBeUndefined()
})
