import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeNotes } from './merge-notes.ts'

const note = fc.array(fc.constantFrom('a', 'b', '想法', ''), { maxLength: 8 }).map((lines) => lines.join('\n'))

test('a merged note holds each of the two, line by line and in order', async () => {
  const holdsBoth = (theirs: string, mine: string) => {
    const merged = mergeNotes(theirs, mine).split('\n')
    for (const text of [theirs, mine].filter(Boolean)) {
      expect(merged.reduce((left, line) => (left[0] === line ? left.slice(1) : left), text.split('\n'))).toEqual([])
    }
  }
  await fc.assert(fc.property(note, note, holdsBoth), { seed: 8 })
})

test('what both begin and end with is there once', () => {
  expect(mergeNotes('top\ntheirs\nend', 'top\nmine\nend')).toBe('top\ntheirs\nmine\nend')
})
