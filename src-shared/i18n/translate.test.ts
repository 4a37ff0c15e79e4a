import { expect, test } from 'vitest'
import { message } from './message.ts'
import { CATALOGUES, createTranslator } from './translate.ts'

function placeholders(tree: object, prefix = ''): [string, string[]][] {
  return Object.entries(tree).flatMap(([key, value]) => {
    if (typeof value === 'object') return placeholders(value, `${prefix}${key}.`)
    // Chinese has no singular.
    return key.endsWith('_one') ? [] : [[prefix + key, [...new Set<string>(value.match(/\{\{\w+\}\}/g))].toSorted()]]
  })
}

test('both languages have the same texts, with the same blanks', () => {
  expect(Object.fromEntries(placeholders(CATALOGUES['zh-CN']))).toEqual(Object.fromEntries(placeholders(CATALOGUES.en)))
})

test("a user's words stay as they are, whatever they look like", () => {
  const words = '<b>{{words}}</b> $t(gate.plan) $& $1'
  expect(createTranslator('en').say(message('gate.blocked', { words }))).toBe(`The member is blocked: ${words}`)
})

test('a long list is cut, and says by how much', () => {
  const tasks = Array.from({ length: 10 }, (_, i) => String(i))
  expect(createTranslator('en').t('waiting.dependencies', { tasks })).toBe('After 0, 1, 2, 3, 4, 5, 6, 7, and 2 more.')
})
