import { expect, test } from 'vitest'
import { resolveRoute, routeFault } from './route.ts'

const catalogue = {
  default: { provider: 'one', model: 'flash', effort: 'high' },
  models: [
    { provider: 'one', model: 'flash', name: 'Flash', efforts: ['low', 'high'] },
    { provider: 'one', model: 'pro', name: 'Pro', efforts: ['low', 'high'] },
    { provider: 'two', model: 'plain', name: 'Plain', efforts: [] },
  ],
}

test.for([
  [{}, {}, 'one flash high'],
  [{ effort: 'low' }, { model: 'pro' }, 'one pro low'],
  [{ model: 'Flash' }, { model: 'pro', effort: 'low' }, 'one flash low'],
  [{ provider: 'ONE', effort: 'Low' }, {}, 'one flash low'],
  [{ model: 'plain' }, {}, 'two plain'],
  [{ provider: 'two' }, {}, 'two plain'],
  [{ provider: 'two', model: 'unlisted' }, {}, 'two unlisted'],
])('a member with %j, under settings %j, runs on %s', ([member, settings, expected]) => {
  expect(
    Object.values(resolveRoute(member, settings, catalogue))
      .join(' ')
      .trim(),
  ).toBe(expected)
})

test.for([
  [{ provider: 'three' }, 'provider'],
  [{ model: 'unlisted' }, 'model'],
  [{ model: 'plain', effort: 'low' }, 'effort'],
  [{ provider: 'two', model: 'unlisted' }, undefined],
])('the fault of %j is in its %s', ([member, key]) => expect(routeFault(member, catalogue)?.path[0]).toBe(key))
