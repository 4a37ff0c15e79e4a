// Text for people travels as a key with parameters, so each reader sees it in their own language.
import type { en } from './en.ts'

type WithoutPlural<Key> = Key extends `${infer Stem}_${'one' | 'other'}` ? Stem : Key
type KeysOf<Tree> = {
  [Key in keyof Tree & string]: Tree[Key] extends string ? WithoutPlural<Key> : `${Key}.${KeysOf<Tree[Key]>}`
}[keyof Tree & string]

export type MessageKey = KeysOf<typeof en>
export type MessageParams = Record<string, string | number | readonly string[] | Message>

export interface Message {
  key: MessageKey
  params?: MessageParams
}

export function message(key: MessageKey, params?: MessageParams): Message {
  return params ? { key, params } : { key }
}
