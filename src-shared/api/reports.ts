// The API's methods that a report on a run needs. They are answered even by an engine that was opened for nothing else.
import * as z from 'zod'
import type { DshStatus } from '../dsh.ts'
import type { LiveRun, Snapshot } from './api.ts'
import { id, none } from './fields.ts'

export const reportInputs = {
  snapshot: none,
  /** Looks again for a DSH that was installed or started since. */
  detectDsh: none,
  /** No id: the newest run. */
  getRun: z.object({ run: id.optional() }),
  getCheckOutput: z.object({ check: id }),
}

export interface ReportOutputs {
  snapshot: Snapshot
  detectDsh: DshStatus
  getRun: LiveRun
  getCheckOutput: string
}
