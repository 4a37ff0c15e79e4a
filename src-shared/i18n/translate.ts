import { createInstance } from 'i18next'
import { en } from './en.ts'
import type { Message, MessageKey, MessageParams } from './message.ts'
import { zhCN } from './zh-CN.ts'

export const CATALOGUES = { en, 'zh-CN': zhCN }
export type Language = keyof typeof CATALOGUES
export type TextKey = MessageKey

export interface Translator {
  language: Language
  t: (key: TextKey, params?: MessageParams) => string
  say: (message: Message) => string
}

const LISTED_ITEMS = 8

export function resolveLanguage(choice: Language | 'system', systemLocale: string): Language {
  if (choice !== 'system') return choice
  return systemLocale.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en'
}

export function createTranslator(language: Language): Translator {
  const i18n = createInstance()
  void i18n.init({ lng: language, resources: { [language]: { translation: CATALOGUES[language] } }, initAsync: false })

  const list = (items: readonly string[]): string => {
    const shown = items.slice(0, LISTED_ITEMS)
    if (items.length > LISTED_ITEMS) shown.push(t('list.more', { count: items.length - LISTED_ITEMS }))
    return new Intl.ListFormat(language).format(shown)
  }
  const render = (value: MessageParams[string] | undefined): string => {
    if (typeof value !== 'object') return String(value ?? '')
    return 'key' in value ? say(value) : list(value)
  }
  // i18next only picks the template: it would read `{{x}}` and `$t(x)` inside a user's text as its own syntax.
  const t = (key: TextKey, params: MessageParams = {}): string => {
    const plural = typeof params.count === 'number' ? { count: params.count } : {}
    const template = i18n.t(key, { ...plural, skipInterpolation: true })
    return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => render(params[name]))
  }
  const say = ({ key, params }: Message): string => t(key, params)
  return { language, t, say }
}
