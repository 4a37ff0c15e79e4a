// The API's methods for looking into the engine, and for the care of its data.
import * as z from 'zod'
import type { Check } from '../run/run.ts'
import {
  type Audit,
  type Exported,
  type Imported,
  type RegistryRow,
  type Sitting,
  type StorageHealth,
  type TablePage,
  TABLES,
  type Verification,
} from '../workbench/deep-dive.ts'
import type { Stored } from '../workbench/records.ts'
import { id, none, path } from './fields.ts'

export const deepDiveInputs = {
  getRegistry: none,
  getRouting: none,
  listSubscriptions: none,
  getVerification: none,
  /** On its own commit in a clean lane, after the commands that came before it. Nothing of it is recorded in the run. */
  rerunCheck: z.object({ run: id, check: id }),

  getStorage: none,
  browseTable: z.object({ table: z.enum(TABLES), page: z.int().min(0).max(1e9) }),
  backUpNow: none,
  /** Checks the database file, and compares every run and record with its journal. Changes nothing. */
  auditStorage: none,
  /** The same, and then mends what differs. */
  rebuildStorage: none,

  /** `to` is a new file, or a folder to put one in. */
  exportData: z.object({ to: path }),
  /** A page knows no file's path, so it sends the file in parts. */
  uploadExport: z.object({ offset: z.int().min(0), base64: z.string() }),
  /** Adds what is not here yet, and replaces nothing. `uploaded` is the name of the file that was sent. */
  importData: z.union([z.object({ file: path }), z.object({ uploaded: path })]),
}

export interface DeepDiveOutputs {
  getRegistry: RegistryRow[]
  getRouting: { total: number; recent: Sitting[] }
  listSubscriptions: (Stored<'subscription'> & { cardTitle: string; roomName: string })[]
  getVerification: Verification
  rerunCheck: Check[]
  getStorage: StorageHealth
  browseTable: TablePage
  backUpNow: StorageHealth
  auditStorage: Audit
  rebuildStorage: Audit
  exportData: Exported
  uploadExport: void
  importData: Imported
}
