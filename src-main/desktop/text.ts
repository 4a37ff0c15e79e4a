// The language of the host's menus and dialogs, which follows the page's.
import { app } from 'electron'
import { createTranslator, resolveLanguage, type Translator } from '#shared/i18n/translate.ts'
import type { Settings } from '#shared/settings.ts'

let translator = createTranslator('en')

export const t: Translator['t'] = (key, params) => translator.t(key, params)
export const say: Translator['say'] = (message) => translator.say(message)

/** Says whether that changed the language. */
export function speak(choice: Settings['language']): boolean {
  const language = resolveLanguage(choice, app.getLocale())
  if (language === translator.language) return false
  translator = createTranslator(language)
  return true
}
