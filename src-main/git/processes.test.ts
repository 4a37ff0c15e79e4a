import { Readable } from 'node:stream'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readUntil } from './processes.ts'

test('an answer ends at its ending, however it is cut into pieces and whatever follows', async () => {
  const words = fc.string({ unit: fc.constantFrom('a', '<', 'E', '汉') })
  await fc.assert(
    fc.asyncProperty(words, words, fc.integer({ min: 1, max: 12 }), async (answer, noise, size) => {
      const pieces = `${answer}<END>${noise}`.match(new RegExp(`.{1,${size}}`, 'g'))
      expect(await readUntil(Readable.from(pieces), '<END>')).toBe(answer)
    }),
    { seed: 1 },
  )
  expect(await readUntil(Readable.from(['cut <EN']), '<END>')).toBeUndefined()
})
