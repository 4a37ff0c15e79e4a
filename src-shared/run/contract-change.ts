// How two versions of a contract differ.
import type { Contract } from '../plan/plan.ts'

/** What a member is held to. */
const TERMS = [
  'title',
  'description',
  'objective',
  'acceptance',
  'inScope',
  'outOfScope',
  'verify',
  'needsAcceptance',
  'artifacts',
  'covers',
] as const
/** Its place in the graph. */
export const SHAPE = ['kind', 'dependsOn', 'reviews'] as const

export function differing<Item, Key extends keyof Item>(a: Item, b: Item, keys: readonly Key[]): Key[] {
  const comparable = (value: unknown, key: Key): string | undefined =>
    JSON.stringify(
      Array.isArray(value) && (key === 'dependsOn' || key === 'reviews') ? (value as string[]).toSorted() : value,
    )
  return keys.filter((key) => comparable(a[key], key) !== comparable(b[key], key))
}

export function changedTerms(a: Contract, b: Contract): (typeof TERMS)[number][] {
  return differing(a, b, TERMS)
}
