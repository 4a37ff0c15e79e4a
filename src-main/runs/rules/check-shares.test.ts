import { expect, test } from 'vitest'
import type { Run } from '#shared/run/run.ts'
import { shareChecks } from './check-shares.ts'

/** A command's name ends with the seconds that it took. */
function sharesOf(
  lists: string[][],
  { most = 8, prepare = [] as string[], exclusive = [] as string[], isWarm = false } = {},
): string[][] {
  const ran = (purpose: string) => (command: string) => ({ purpose, command, ms: Number(command.slice(1)) * 1000 })
  const tasks = lists.map((verify) => ({
    state: 'completed',
    verify,
    earlier: [],
    attempt: {
      preparation: isWarm ? [] : prepare.map(ran('prepare')),
      handIns: [{ checks: verify.map(ran('verify')) }],
    },
  }))
  return shareChecks({ tasks, prepare, setup: { exclusive } } as unknown as Run, most)
}

test('slow checks are shared evenly, and those of a task stay together and in order', () => {
  expect(sharesOf([['a2'], ['b1', 'c3'], ['d2'], ['a2'], []], { most: 2 })).toEqual([
    ['b1', 'c3'],
    ['a2', 'd2'],
  ])
})

test('a command that several tasks need is repeated in each lane', () => {
  expect(
    sharesOf([
      ['b1', 'x4'],
      ['b1', 'y4'],
    ]),
  ).toEqual([
    ['b1', 'x4'],
    ['b1', 'y4'],
  ])
})

test('one lane does it all when another would mostly repeat it, or have little to do', () => {
  expect(
    sharesOf([
      ['t9', 'x1'],
      ['t9', 'y1'],
    ]),
  ).toHaveLength(1)
  expect(sharesOf([['x4'], ['y4']], { prepare: ['i30'] })).toHaveLength(1)
  expect(sharesOf([['x4'], ['y4']], { prepare: ['i1'], isWarm: true })).toHaveLength(1)
  expect(sharesOf([['x4'], ['y4']], { exclusive: ['x4', 'y4'] })).toHaveLength(1)
  expect(sharesOf([['x60'], ['y0.1'], ['z0.1']])).toHaveLength(1)
  expect(sharesOf([['x0.1'], ['y0.1']])).toHaveLength(1)
})
