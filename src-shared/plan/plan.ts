// A plan that has passed every check. The form that people write is in `schema.ts`.
import type { Route } from '../dsh.ts'

export const TASK_KINDS = [
  'work',
  'requirements',
  'implementation',
  'verification',
  'review',
  'repair',
  'integration',
] as const
export type TaskKind = (typeof TASK_KINDS)[number]

export const PLAN_LIMITS = {
  fileBytes: 2_000_000,
  members: 32,
  tasks: 200,
  nameLength: 100,
  titleLength: 500,
  textLength: 50_000,
  listLength: 500,
} as const

export interface Member extends Partial<Route> {
  name: string
  role: string
  instructions?: string
  /** Continues one session in one lane, instead of starting each task afresh. */
  keepContext: boolean
}

export interface Contract {
  id: string
  title: string
  kind: TaskKind
  member?: string
  role?: string
  description?: string
  objective?: string
  acceptance: string[]
  /** Empty: the whole repository. */
  inScope: string[]
  outOfScope: string[]
  verify: string[]
  /** Includes what the task reviews. */
  dependsOn: string[]
  reviews: string[]
}

export interface Plan {
  goal: string
  prepare: string[]
  members: Member[]
  tasks: Contract[]
}
