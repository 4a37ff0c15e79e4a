import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseTeamRequest } from './team-request.ts'

test.each([
  [' ', { kind: 'usage' }],
  [' Status\r\n', { kind: 'status' }],
  ['\u3000状态', { kind: 'status' }],
  ['status page for the API', { kind: 'goal', goal: 'status page for the API', options: {} }],
  ['Add a --tier flag', { kind: 'goal', goal: 'Add a --tier flag', options: {} }],
  [
    '--template "my own" --TIER=Quick —profile 后端\n加上登录',
    { kind: 'goal', goal: '加上登录', options: { template: 'my own', tier: 'quick', profile: '后端' } },
  ],
])('%j', (input, request) => expect(parseTeamRequest(input)).toEqual(request))

test.each([
  ['--teir quick Add login', 'unknownOption'],
  ['--tier --profile web Add login', 'noValue'],
  ['--tier hard Add login', 'unknownTier'],
  ['--tier', 'noValue'],
  ['--tier quick', 'noGoal'],
])('%j is refused', (input, reason) => expect(() => parseTeamRequest(input)).toThrow(reason))

test('a goal comes through its options untouched', async () => {
  const goals = fc.string({ unit: 'grapheme' }).map((text) => `Add ${text}.`)
  await fc.assert(
    fc.property(goals, (goal) => {
      expect(parseTeamRequest(` --tier quick ${goal}`)).toEqual({ kind: 'goal', goal, options: { tier: 'quick' } })
    }),
    { seed: 1 },
  )
})
