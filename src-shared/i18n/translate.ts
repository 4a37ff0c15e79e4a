import { createInstance } from 'i18next'
import changesEn from '#resources/locales/en/changes.json' with { type: 'json' }
import cliEn from '#resources/locales/en/cli.json' with { type: 'json' }
import dshEn from '#resources/locales/en/dsh.json' with { type: 'json' }
import editorEn from '#resources/locales/en/editor.json' with { type: 'json' }
import engineEn from '#resources/locales/en/engine.json' with { type: 'json' }
import hostEn from '#resources/locales/en/host.json' with { type: 'json' }
import mirrorEn from '#resources/locales/en/mirror.json' with { type: 'json' }
import sessionsEn from '#resources/locales/en/sessions.json' with { type: 'json' }
import uiEn from '#resources/locales/en/ui.json' with { type: 'json' }
import changesZh from '#resources/locales/zh-CN/changes.json' with { type: 'json' }
import cliZh from '#resources/locales/zh-CN/cli.json' with { type: 'json' }
import dshZh from '#resources/locales/zh-CN/dsh.json' with { type: 'json' }
import editorZh from '#resources/locales/zh-CN/editor.json' with { type: 'json' }
import engineZh from '#resources/locales/zh-CN/engine.json' with { type: 'json' }
import hostZh from '#resources/locales/zh-CN/host.json' with { type: 'json' }
import mirrorZh from '#resources/locales/zh-CN/mirror.json' with { type: 'json' }
import sessionsZh from '#resources/locales/zh-CN/sessions.json' with { type: 'json' }
import uiZh from '#resources/locales/zh-CN/ui.json' with { type: 'json' }
import type { KeysOf, Message, MessageKey, MessageParams } from './message.ts'

export const CATALOGUES = {
  en: { ...engineEn, ...dshEn, ...cliEn, ...hostEn, ...uiEn, ...editorEn, ...changesEn, ...mirrorEn, ...sessionsEn },
  'zh-CN': {
    ...engineZh,
    ...dshZh,
    ...cliZh,
    ...hostZh,
    ...uiZh,
    ...editorZh,
    ...changesZh,
    ...mirrorZh,
    ...sessionsZh,
  },
}
export type Language = keyof typeof CATALOGUES
export type TextKey = MessageKey | KeysOf<typeof uiEn & typeof editorEn & typeof changesEn>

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
