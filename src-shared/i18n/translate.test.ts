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

test.each(['en', 'zh-CN'] as const)('lists are joined as %s joins them', (language) => {
  const { t } = createTranslator(language)
  for (const names of [[], ['a'], ['a', 'b'], ['a', 'b', 'c']]) {
    expect(t('plan.known', { names })).toBe(t('plan.known', { names: new Intl.ListFormat(language).format(names) }))
  }
})

test('a count chooses the form, and a key that is gone stands for itself', () => {
  const { t } = createTranslator('en')
  expect([0, 1].map((count) => t('cli.checksPassed', { count }))).toEqual(['0 checks passed', '1 check passed'])
  expect(createTranslator('zh-CN').t('cli.checksPassed', { count: 1 })).toContain('1 ')
  expect(t('cli.error.long.gone' as never)).toBe('cli.error.long.gone')
})
