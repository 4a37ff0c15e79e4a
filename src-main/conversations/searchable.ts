// A message as find and search look through it.
import { stripVTControlCharacters } from 'node:util'
import type { ConversationMessage } from '#shared/conversation.ts'

/** The code of a terminal's colour ends in a letter, which would join the next word. To SQLite, a NUL ends the text. */
export function withoutCodes(text: string): string {
  return stripVTControlCharacters(text).replaceAll('\0', ' ')
}

/** Of a call, the values and not their JSON, in which quotes and line breaks are escaped. */
export function searchableText({ kind, text, tool }: ConversationMessage): string {
  if (kind !== 'tool-call') return withoutCodes(text)
  try {
    return withoutCodes([tool?.name, ...stringsIn(JSON.parse(text))].join(' '))
  } catch {
    return withoutCodes([tool?.name, text].join(' '))
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}
