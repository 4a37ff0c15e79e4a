import { en } from './en.ts'
import type { Message, MessageKey, MessageParams } from './message.ts'
import { zhCN } from './zh-CN.ts'

export const CATALOGUES = { en, 'zh-CN': zhCN }
export type Language = keyof typeof CATALOGUES

export interface Translator {
  language: Language
  t: (key: MessageKey, params?: MessageParams) => string
  say: (message: Message) => string
}

const LISTED_ITEMS = 8

export function resolveLanguage(choice: Language | 'system', systemLocale: string): Language {
  if (choice !== 'system') return choice
  return systemLocale.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en'
}

interface Texts {
  [key: string]: Texts | string | undefined
}

/** A key that a later release dropped may still be stored. It then stands for itself. */
function templateOf(language: Language, key: MessageKey, count: unknown): string {
  const steps = key.split('.')
  const name = steps.pop() ?? ''
  const texts = steps.reduce<Texts | undefined>((tree, step) => tree?.[step] as Texts | undefined, CATALOGUES[language])
  const singular = count === 1 ? texts?.[`${name}_one`] : undefined
  const template = singular ?? texts?.[`${name}_other`] ?? texts?.[name]
  return typeof template === 'string' ? template : key
}

export function createTranslator(language: Language): Translator {
  // Not by Intl.ListFormat, whose data takes each command 10 ms to load.
  const list = (items: readonly string[]): string => {
    const shown = items.slice(0, LISTED_ITEMS)
    if (items.length > LISTED_ITEMS) shown.push(t('list.more', { count: items.length - LISTED_ITEMS }))
    const last = shown.pop() ?? ''
    return shown.length > 0 ? t('list.and', { count: shown.length, others: shown.join(t('list.comma')), last }) : last
  }
  const render = (value: MessageParams[string] | undefined): string => {
    if (typeof value !== 'object') return String(value ?? '')
    return 'key' in value ? say(value) : list(value)
  }
  // In one pass, so that `{{x}}` in a user's text stays as it is.
  const t = (key: MessageKey, params: MessageParams = {}): string =>
    templateOf(language, key, params.count).replace(/\{\{(\w+)\}\}/g, (_, name: string) => render(params[name]))
  const say = ({ key, params }: Message): string => t(key, params)
  return { language, t, say }
}
