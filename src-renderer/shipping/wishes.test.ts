import { expect, test } from 'vitest'
import { type DeliveryChoices, type DeliveryWishes, SQUASHED } from '#shared/run/delivery.ts'
import { formOf, whyUnavailable, wishesOf } from './wishes.ts'

const CHOICES: DeliveryChoices = {
  commits: [
    { commit: 'a', message: 'First\n' },
    { commit: 'b', message: 'Second' },
  ],
  squashedMessage: 'Both',
  remotes: ['fork', 'origin'],
  hasGh: false,
  behind: 0,
}

test.each<DeliveryWishes>([
  {},
  { branch: 'topic', messages: { b: 'Better' } },
  { push: { remote: 'fork' } },
  { squash: true, messages: { [SQUASHED]: 'All' }, branch: 'topic', push: { remote: 'origin', pullRequest: true } },
])('the form gives back the wishes that it was filled from: %j', (wishes) => {
  expect(wishesOf(formOf(wishes, CHOICES), CHOICES)).toEqual(wishes)
})

test('nothing is sent that is unchanged, empty or out of sight', () => {
  const form = { ...formOf({}, CHOICES), branch: 'topic', messages: { a: 'First', b: ' ', [SQUASHED]: 'All' } }
  expect(wishesOf(form, CHOICES)).toEqual({})
})

test('a push needs a remote, and a pull request gh as well', () => {
  expect(formOf({}, CHOICES).remote).toBe('origin')
  expect(whyUnavailable('push', CHOICES)).toBeUndefined()
  expect(whyUnavailable('pullRequest', CHOICES)).toBe('noGh')
  expect(whyUnavailable('pullRequest', { ...CHOICES, remotes: [] })).toBe('noRemote')
})
