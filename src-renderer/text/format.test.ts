import { expect, onTestFinished, test, vi } from 'vitest'
import { createTranslator } from '#shared/i18n/translate.ts'
import { formatMoment } from './format.ts'

const text = createTranslator('en')

test('a moment is told in the time zone that the computer is in now', () => {
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('TZ', 'UTC')
  expect(formatMoment(text, 0)).toMatch(/^Jan 1, 1970.*12:00/)
  vi.stubEnv('TZ', 'Asia/Shanghai')
  expect(formatMoment(text, 0)).toMatch(/^Jan 1, 1970.*8:00/)
})

test("a time from another program's log that is no date is left out", () => {
  expect(formatMoment(text, 1.8e18)).toBe('')
})
