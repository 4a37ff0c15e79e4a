// The API's methods for the runs of other teams. From the first call on, `mirrors` changes say when to ask again.
import * as z from 'zod'
import type { Mirror, MirrorBoard, MirroredRun, MirroredTask, MirrorList } from '../mirror.ts'
import type { Plan } from '../plan/plan.ts'
import { id, none, path } from './fields.ts'

export const mirrorInputs = {
  listMirrors: none,
  /** `team` is the key of a mirrored run. */
  getMirror: z.object({ team: id }),
  getMirroredTask: z.object({ team: id, task: id }),
  /** The run's unfinished tasks. Of a board that spans workspaces, those that may belong to this one. */
  planFromMirror: z.object({ team: id, workspace: path }),
  /** Reads once, and follows nothing. */
  readMirrors: z.object({ workspace: path }),
}

export interface MirrorOutputs {
  listMirrors: MirrorList
  /** Null if there is no such run, or no longer. */
  getMirror: MirrorBoard | null
  getMirroredTask: MirroredTask
  planFromMirror: Plan
  /** `runs` are those that plugins left in the workspace. `nativeTeams` ran in it, and `bots` is the whole machine's. */
  readMirrors: Mirror & { nativeTeams: MirroredRun[]; bots: MirroredRun[] }
}

/** `teams` are the keys of the runs that changed, came or went. */
export type MirrorChange = { type: 'mirrors'; teams: string[] }
