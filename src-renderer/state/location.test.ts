import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { type AppLocation, hrefOf, parseLocation } from './location.ts'

it('finds its way back to any task of any run', async () => {
  const id = fc.string({ minLength: 1, unit: 'grapheme' })
  await fc.assert(
    fc.property(id, id, (run, task) => {
      const location: AppLocation = {
        screen: 'run',
        run,
        panel: { kind: 'task', task, tab: 'checks' },
        view: { tab: 'changes', task },
      }
      expect(parseLocation(hrefOf(location))).toEqual(location)
    }),
  )
})

it.each(['', '#', '#/', '#/nowhere', '#/runs', '#/%E0%A4%A'])('takes %j for the first screen', (hash) => {
  expect(parseLocation(hash)).toEqual({ screen: 'home' })
})

it.each<AppLocation>([
  { screen: 'editor', draft: 'd1' },
  { screen: 'editor', draft: 'd1', run: 'r1' },
])('finds its way back to the draft %j', (location) => {
  expect(parseLocation(hrefOf(location))).toEqual(location)
})
