// The page holds only the rows that it shows and the entry that is open, however large the library.
import { useMemo } from 'react'
import type { EntryListing } from '#shared/api/library.ts'
import type { EntryType } from '#shared/workbench/library.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { call } from '../../engine/connection.ts'
import type { Copy } from '../../state/replica.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'

export function useListing(query: string, type: EntryType | undefined, most: number): Copy<EntryListing> {
  return useReplica(
    useMemo(
      (): Query<EntryListing> => ({
        read: () => call('listEntries', { query, type, most }),
        apply: (listing, change) => (change.type === 'record' && change.kind === 'entry' ? 'stale' : listing),
      }),
      [query, type, most],
    ),
  )
}

type Found = { entry?: Stored<'entry'> }

export function useEntry(id: string): Copy<Found> {
  return useReplica(
    useMemo(
      (): Query<Found> => ({
        read: () => call('findEntry', { id }),
        apply(found, change) {
          if (change.type !== 'record' || change.kind !== 'entry' || change.id !== id) return found
          const entry = change.record as Found['entry']
          return entry && entry.revision <= (found.entry?.revision ?? 0) ? found : { entry }
        },
      }),
      [id],
    ),
  )
}
