import type { Translator } from '#shared/i18n/translate.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { dateFormatFor } from '../text/intl.ts'
import type { Entry } from './log.ts'

/** A filter reads every sentence of a long log at each key. */
const said = new WeakMap<RunEvent, { by: Translator; words: string }>()

export function wordsOf(text: Translator, { event, sentence, params, member = '' }: Entry): string {
  const known = said.get(event)
  if (known?.by === text) return known.words
  const words = text.t(`changes.log.say.${sentence}`, { member, ...params })
  said.set(event, { by: text, words })
  return words
}

/** As in `14:05:09`, in either language. */
export function formatClock(at: number): string {
  return dateFormatFor('en', 'clock').format(at)
}

export function formatDateAndClock({ language }: Translator, at: number): string {
  return `${dateFormatFor(language, 'dayOfYear').format(at)} ${formatClock(at)}`
}
