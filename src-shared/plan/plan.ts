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
  'plan',
  'approval',
] as const
export type TaskKind = (typeof TASK_KINDS)[number]

/** The tools of DSH that a member can be given. */
export const HOST_TOOLS = ['read', 'glob', 'grep', 'bash', 'write', 'edit', 'web_search', 'read_image']

/** `members` and `tasks` are defaults, which Settings can change. */
export const PLAN_LIMITS = {
  fileBytes: 2_000_000,
  members: 32,
  tasks: 200,
  nameLength: 100,
  titleLength: 500,
  textLength: 50_000,
  listLength: 500,
} as const

export const MOST_TASKS_EVER = 5000

export type SizeLimits = Record<'members' | 'tasks', number>

export interface Position {
  x: number
  y: number
}

export interface Member extends Partial<Route> {
  name: string
  role: string
  instructions?: string
  /** Where it goes on when its provider is down or overloaded. */
  fallback?: Partial<Route>
  /** Continues one session in one lane, instead of starting each task afresh. */
  keepContext: boolean
  /** The only tools of DSH that it may have. Absent: those that its task needs. */
  tools?: string[]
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
  /** Once its checks pass, it waits for a person before it lands. */
  needsAcceptance: boolean
  /** A label that groups it with others on the phase bar. */
  phase?: string
  /** The documents that it must write. They are kept with the run, and no other task may write them. */
  artifacts?: string[]
  /** The ids of the constraints that it meets. */
  covers?: string[]
  /** Where a person put it on the canvas. */
  position?: Position
}

export interface Plan {
  goal: string
  prepare: string[]
  members: Member[]
  tasks: Contract[]
}

/** The contract alone, of anything that carries one. */
export function contractOf(task: Contract): Contract {
  const { id, title, kind, member, role, description, objective, acceptance, inScope, outOfScope, verify } = task
  const { dependsOn, reviews, needsAcceptance, phase, artifacts, covers, position } = task
  const terms = { description, objective, acceptance, inScope, outOfScope, verify }
  return {
    id,
    title,
    kind,
    member,
    role,
    ...terms,
    dependsOn,
    reviews,
    needsAcceptance,
    phase,
    artifacts,
    covers,
    position,
  }
}

/** Every distinct command that approving the plan lets run. */
export function commandsOf({ prepare, tasks }: Pick<Plan, 'prepare' | 'tasks'>): string[] {
  return [...new Set([...prepare, ...tasks.flatMap((task) => task.verify)])]
}
