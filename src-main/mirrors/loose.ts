// Values as models and people write them: any letter case, a number for a name, one item for a list, null for nothing.
import { foldName } from '#shared/text.ts'

/** Looks a key up whatever its spelling: `dependsOn` also finds `depends_on`. */
export type Fields = (key: string) => unknown

/** For keys and the words of an enumeration, where `In Progress` is `in_progress`. */
export const foldWord = (word: string): string => foldName(word).replace(/[\s_.。-]/g, '')

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const MOST_KEYS_REMEMBERED = 1000
const foldedKeys = new Map<string, string>()

/** A large board has the same few keys many thousand times. */
function foldKey(key: string): string {
  const known = foldedKeys.get(key)
  if (known !== undefined) return known
  if (foldedKeys.size > MOST_KEYS_REMEMBERED) foldedKeys.clear()
  foldedKeys.set(key, foldWord(key))
  return foldWord(key)
}

export function fieldsOf(value: unknown): Fields {
  const entries = isRecord(value) ? Object.entries(value).filter(([, inner]) => inner !== null) : []
  const byKey = new Map(entries.map(([key, inner]) => [foldKey(key), inner]))
  return (key) => byKey.get(foldKey(key))
}

/** Structure where text was expected is kept, as text. */
export function textOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined
  if (Array.isArray(value)) return textsOf(value).join('\n') || undefined
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n').trim() || undefined
  const json = JSON.stringify(value)
  return json === '{}' ? undefined : json
}

export function listOf(value: unknown): unknown[] {
  const items: unknown[] = Array.isArray(value) ? value : [value]
  return items.filter((item) => item !== undefined && item !== null)
}

export function textsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => textOf(item) ?? [])
}

/** A journal's records stay the same objects until they change, so each is read once. */
export function onceEach<Value>(read: (fields: Fields) => Value): (record: object) => Value {
  const values = new WeakMap<object, Value>()
  return (record) => {
    const value = values.get(record) ?? read(fieldsOf(record))
    values.set(record, value)
    return value
  }
}

export function isSet(value: unknown): boolean {
  return isRecord(value) || !['', 'false', 'no', '0'].includes(foldWord(textOf(value) ?? ''))
}

/** Finds the name as typed, or else the only one that differs from it in case or width alone. */
export function nameFinder(names: string[]): (typed: string) => string | undefined {
  const exact = new Set(names)
  let alike: Map<string, string[]> | undefined
  return (typed) => {
    if (exact.has(typed)) return typed
    const candidates = (alike ??= Map.groupBy(exact, foldName)).get(foldName(typed))
    return candidates?.length === 1 ? candidates[0] : undefined
  }
}
