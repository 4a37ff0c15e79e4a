import { createTranslator, type Language, resolveLanguage, type Translator } from '#shared/i18n/translate.ts'
import { useSnapshotCopy } from '../state/snapshot.ts'

const translators = new Map<Language, Translator>()

/** Follows the system's language until the settings have arrived. */
export function useText(): Translator {
  const language = useSnapshotCopy(({ value }) =>
    resolveLanguage(value?.settings.language ?? 'system', navigator.language),
  )
  return translatorFor(language)
}

function translatorFor(language: Language): Translator {
  const translator = translators.get(language) ?? createTranslator(language)
  translators.set(language, translator)
  return translator
}
