import type { EntryListing } from '#shared/api/library.ts'
import { searchEntries } from './search.ts'
import type { EntryType } from '#shared/workbench/library.ts'
import type { Records } from '../../store/records.ts'

export function listEntries(records: Records, wanted: { query: string; type?: EntryType; most: number }): EntryListing {
  const all = records.all('entry')
  const ofType = all.filter(({ type }) => type === (wanted.type ?? type)).toReversed()
  const found = wanted.query ? searchEntries(ofType, wanted.query) : ofType
  return {
    rows: found
      .slice(0, wanted.most)
      .map(({ id, type, title, layer, scope, isEnabled }) => ({ id, type, title, layer, scope, isEnabled })),
    found: found.length,
    skills: found.filter(({ type }) => type === 'skill').map(({ id }) => id),
    isEmpty: all.length === 0,
  }
}
