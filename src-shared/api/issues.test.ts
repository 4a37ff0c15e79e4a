import { expect, test } from 'vitest'
import { createTranslator } from '../i18n/translate.ts'
import { Refusal } from '../problem.ts'
import { apiInputs } from './api.ts'
import { parseOrRefuse } from './issues.ts'

function complaints(method, input, language = 'en') {
  try {
    return parseOrRefuse(apiInputs[method], input)
  } catch (error) {
    return Refusal.from(error).problems.map(({ message }) => createTranslator(language).say(message))
  }
}

test.each([
  ['stageGoal', { workspace: '.', goal: 'x'.repeat(50_001) }, '“goal” was not accepted. Too long: the limit is 50000'],
  ['stageGoal', { workspace: '.' }, '“goal” was not accepted. It is missing.'],
  ['stageGoal', { workspace: '.', goal: 'x', tier: 'huge' }, 'one of these: quick, standard, strict.'],
  ['stageGoal', { workspace: '.', goal: 'x', attachments: [{ name: '', base64: '' }] }, '“attachments[0].name”'],
  ['askCaptain', { run: 'r', text: ' \n' }, '“text” was not accepted. It cannot be empty.'],
  ['markSeen', { at: 1.5 }, 'Expected a whole number.'],
])('%s names the value that it refuses, and why', (method, input, words) => {
  expect(complaints(method, input)).toEqual([expect.stringContaining(words)])
})

test('the cause is in the language of the reader', () => {
  expect(complaints('getRun', { run: 7 }, 'zh-CN')).toEqual(['“run”未被接受。应为文本。'])
})
