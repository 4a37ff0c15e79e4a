import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { mentionBegun, mentionsIn } from './room-mentions.ts'

const MEMBERS = ['Ana', 'Ana Maria', 'bo', 'c++', '小明', '小明月', 'Zoé'].map((name) => ({ name }))

test.each([
  ['@ana, @BO and @ana again', ['Ana', 'bo']],
  ['@ana maria?', ['Ana Maria']],
  ['@ana marian', ['Ana']],
  ['@anabel @bo-2 @bo_', []],
  ["(@bo's) @c++.", ['bo', 'c++']],
  ['write to x@bo.example', []],
  ['`@ana` and\r\n```\r\n@bo\r\n```', []],
  ['请@小明看看，＠小明月也来', ['小明', '小明月']],
  ['麻烦＠ａｎａ看一下', ['Ana']],
  ['@zoe\u0301', ['Zoé']],
])('%j mentions %j', (text, names) => {
  expect(mentionsIn(text, MEMBERS).map(({ name }) => name)).toEqual(names)
})

test('whatever a member is called, a completed mention finds it', async () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/[`\s]/.test(text.normalize('NFKC')))
  await fc.assert(
    fc.property(name, (own) => mentionsIn(`hello @${own} there`, [{ name: own }]).length === 1),
    { seed: 8 },
  )
})

test.each([
  ['hi @', { start: 3, typed: '' }],
  ['请＠小', { start: 1, typed: '小' }],
  ['@bo and @ana m', { start: 8, typed: 'ana m' }],
  ['x@bo', undefined],
  ['@ bo', undefined],
])('%j ends in the mention %j', (text, begun) => {
  expect(mentionBegun(text)).toEqual(begun)
})
