// The API's methods for the runs of other team plugins.
import * as z from 'zod'
import type { Mirror } from '../mirror.ts'
import type { Plan } from '../plan/plan.ts'
import { path } from './fields.ts'

export const mirrorInputs = {
  /** No workspace: of all known ones. Those with nothing to show are left out. */
  getMirrors: z.object({ workspace: path.optional() }),
  /** The unfinished tasks of the mirrored run in `folder`. */
  planFromMirror: z.object({ workspace: path, folder: path }),
}

export interface MirrorOutputs {
  getMirrors: (Mirror & { path: string })[]
  planFromMirror: Plan
}

export type MirrorChange = { type: 'mirrors' }
