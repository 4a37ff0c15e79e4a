// Text for people travels as a key with parameters, so each reader sees it in their own language.
import type cli from '#resources/locales/en/cli.json'
import type dsh from '#resources/locales/en/dsh.json'
import type engine from '#resources/locales/en/engine.json'
import type host from '#resources/locales/en/host.json'
import type mirror from '#resources/locales/en/mirror.json'
import type sessions from '#resources/locales/en/sessions.json'

type WithoutPlural<Key> = Key extends `${infer Stem}_${'one' | 'other'}` ? Stem : Key
export type KeysOf<Tree> = {
  [Key in keyof Tree & string]: Tree[Key] extends string ? WithoutPlural<Key> : `${Key}.${KeysOf<Tree[Key]>}`
}[keyof Tree & string]

export type MessageKey = KeysOf<typeof engine & typeof dsh & typeof cli & typeof host & typeof mirror & typeof sessions>
export type MessageParams = Record<string, string | number | readonly string[] | Message>

export interface Message {
  key: MessageKey
  params?: MessageParams
}

export function message(key: MessageKey, params?: MessageParams): Message {
  return params ? { key, params } : { key }
}
