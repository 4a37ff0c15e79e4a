// The API's methods for what a person may set directly on any record of the workbench.
import * as z from 'zod'
import { RECORD_KINDS, type RecordKind, type Stored } from '../workbench/records.ts'
import { id } from './fields.ts'

const kind = z.enum(Object.keys(RECORD_KINDS) as RecordKind[])
/** Null clears a field, since JSON has no undefined. */
const fields = z.record(z.string(), z.unknown())

export const recordInputs = {
  /** Oldest first. */
  listRecords: z.object({ kind }),
  createRecord: z.object({ kind, fields, id: id.max(5000).optional() }),
  /** Refused as `records.clash` if one of these fields has been changed otherwise since `revision`. */
  updateRecord: z.object({ kind, id, revision: z.int(), fields }),
  deleteRecord: z.object({ kind, id, revision: z.int() }),
}

export interface RecordOutputs {
  listRecords: Stored[]
  createRecord: Stored
  updateRecord: Stored
  deleteRecord: void
}
