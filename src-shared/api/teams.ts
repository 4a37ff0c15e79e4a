// The API's methods for lasting members. They and their teams are edited as records.
import * as z from 'zod'
import type { Run, Task } from '../run/run.ts'
import { id, none } from './fields.ts'

export const teamInputs = {
  /** Those that come with instructions. */
  listRoles: none,
  /** The totals cover every task, whatever the `limit`. */
  getMemberHistory: z.object({ member: id, limit: z.int().min(0).default(50) }),
}

export interface HistoryEntry extends Pick<Task, 'title'> {
  run: Run['id']
  goal: string
  task: Task['id']
  /** `cancelled` too if it was taken from the member, or its run was discarded first. */
  state: Task['state']
  /** When the member last began it. */
  at: number
  tokens: number
  /** Absent until it is completed, and on what is not judged so: a plan, a review, an errand. */
  passedFirstTime?: boolean
}

export interface MemberHistory {
  runs: number
  tasks: number
  tokens: number
  firstPass: { of: number; passed: number }
  /** Newest first. */
  entries: HistoryEntry[]
}

export interface TeamOutputs {
  listRoles: string[]
  getMemberHistory: MemberHistory
}
