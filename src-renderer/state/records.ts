// The workbench's records in the page: live lists, and typed calls to change them.
import { useMemo } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { NewFields, RecordKind, Stamp, Stored } from '#shared/workbench/records.ts'
import { call } from '../engine/connection.ts'
import type { Copy } from './replica.ts'
import { type Query, useReplica } from './use-replica.ts'

/** Oldest first. */
export function useRecords<Kind extends RecordKind>(kind: Kind): Copy<Stored<Kind>[]> {
  const query = useMemo(
    (): Query<Stored<Kind>[]> => ({
      read: () => call('listRecords', { kind }) as Promise<Stamp[]> as Promise<Stored<Kind>[]>,
      apply: (records, change) => applyToRecords(kind, records, change),
    }),
    [kind],
  )
  return useReplica(query)
}

function applyToRecords<Kind extends RecordKind>(kind: Kind, records: Stored<Kind>[], change: Change): Stored<Kind>[] {
  if (change.type !== 'record' || change.kind !== kind) return records
  const [record, index] = [change.record as Stored<Kind> | undefined, records.findIndex(({ id }) => id === change.id)]
  if (!record) return index < 0 ? records : records.toSpliced(index, 1)
  if (index < 0) return [...records, record]
  return record.revision > (records[index]?.revision ?? 0) ? records.with(index, record) : records
}

const forWire = (fields: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(fields).map(([key, value]: [string, unknown]) => [key, value ?? null]))

export function createRecord<Kind extends RecordKind>(
  kind: Kind,
  fields: NewFields<Kind>,
  id?: string,
): Promise<Stored<Kind>> {
  return call('createRecord', { kind, fields: forWire(fields), id }) as Promise<Stamp> as Promise<Stored<Kind>>
}

export function updateRecord<Kind extends RecordKind>(
  kind: Kind,
  { id, revision }: Pick<Stamp, 'id' | 'revision'>,
  fields: Partial<NewFields<Kind>>,
): Promise<Stored<Kind>> {
  return call('updateRecord', { kind, id, revision, fields: forWire(fields) }) as Promise<Stamp> as Promise<
    Stored<Kind>
  >
}

export function deleteRecord(kind: RecordKind, { id, revision }: Pick<Stamp, 'id' | 'revision'>): Promise<void> {
  return call('deleteRecord', { kind, id, revision })
}
