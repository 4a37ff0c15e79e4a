// The API's methods for what a person may set directly on any record.
import type { Handlers } from '#shared/api/api.ts'
import type { RecordOutputs } from '#shared/api/records.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type NewFields, RECORD_KINDS, type RecordKind } from '#shared/workbench/records.ts'
import type { Records } from '../store/records.ts'

export function recordHandlers(records: Records): Pick<Handlers, keyof RecordOutputs> {
  return {
    listRecords: ({ kind }) => records.all(kind),
    createRecord: ({ kind, fields, id }) => records.create(kind, editable(kind, fields), id),
    updateRecord: ({ kind, id, revision, fields }) => records.update(kind, id, editable(kind, fields), revision),
    deleteRecord: ({ kind, id, revision }) => records.delete(personal(kind), id, revision),
  }
}

const badRequest = (detail: string): Refusal => new Refusal('input', message('problem.badRequest', { detail }))

function personal(kind: RecordKind): RecordKind {
  if (RECORD_KINDS[kind].editable.length === 0) throw badRequest(kind)
  return kind
}

function editable(kind: RecordKind, fields: Record<string, unknown>): NewFields<RecordKind> {
  const allowed: readonly string[] = RECORD_KINDS[personal(kind)].editable
  const barred = Object.keys(fields).find((key) => !allowed.includes(key))
  if (barred !== undefined) throw badRequest(barred)
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, value ?? undefined]),
  ) as NewFields<RecordKind>
}
