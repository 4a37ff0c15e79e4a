import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createTranslator } from '../i18n/translate.ts'
import { Refusal } from '../problem.ts'
import { configText } from './config-file.ts'
import { readPluginConfig } from './plugin-config.ts'
import { MODEL_LIMITS } from './schema.ts'

const { say } = createTranslator('en')

function faultsOf(text: string): string[] {
  try {
    readPluginConfig(text)
    return []
  } catch (error) {
    return Refusal.from(error).problems.map(({ message, place }) => `${place?.line} ${place?.path}: ${say(message)}`)
  }
}

test('a file as Windows saves it gives its rules in order, and says what is left out', () => {
  const rules = [
    { match: '评审*', provider: 'one', model: 'pro', reasoningEffort: 'max', note: '仔细', agentPreset: 'x' },
    { match: ' later ', provider: '', model: null },
  ]
  const saved = `\uFEFF${JSON.stringify({ enabled: false, debug: true, rules }, null, '\t').replaceAll('\n', '\r\n')}`
  const config = readPluginConfig(configText(new TextEncoder().encode(saved), 'config.json'))
  expect(config.rules).toEqual([
    { match: '评审*', enabled: false, provider: 'one', model: 'pro', effort: 'max', note: '仔细' },
    { match: 'later', enabled: false },
  ])
  expect(config.notices.map(say)).toEqual([expect.stringContaining('off'), expect.stringContaining('agentPreset')])
})

test.for([
  ['{"rules": [\n{"match": "a"}\n{"match": "b"}]}', /^3 : This is not valid JSON/],
  ['{"rules": [\n{"model": "pro"}]}', /^2 rules\[0\].match: A rule needs a name/],
  ['{"rules": [{"match": "a",\n\n"model": 4}]}', /^3 rules\[0\].model: Expected/],
  ['{"name": "some-package"}', /rules: Expected a list/],
  ['// mine\n{"rules": []}', /^1 : This is not valid JSON: Unexpected token '\/'$/],
  ['', /Expected a list/],
  ['{"rules": *a}', /not valid JSON/],
  [' '.repeat(MODEL_LIMITS.fileBytes + 1), /200 kB at most/],
] as const)('malformed file %# is refused with its place and cause', ([text, fault]) => {
  expect(faultsOf(text)).toEqual([expect.stringMatching(fault)])
})

test('a file in another encoding is refused, not misread', () => {
  expect(() => configText(Uint8Array.of(0xff, 0xfe, 0x7b, 0), 'config.json')).toThrow('plan.notUtf8')
})

test('any note is read as JSON would read it', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.constantFrom(0, 2, '\t'), (note, indent) => {
      const { rules } = readPluginConfig(JSON.stringify({ rules: [{ match: '*', note }] }, null, indent))
      expect(rules[0]?.note).toBe(note.trim() || undefined)
    }),
    { seed: 7 },
  )
})
