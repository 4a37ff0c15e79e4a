// A run that another team plugin left in a workspace, as far as its files tell. Every state is only a last claim.
import type { Message } from './i18n/message.ts'
import type { Translator } from './i18n/translate.ts'
import { TASK_STATES, type TaskState } from './run/run.ts'

export const MIRROR_LIMITS = { fileMegabytes: 32, tasks: 20_000, problems: 500 } as const

export type MirrorSource = 'teams-x' | 'agent-teams' | 'expert-team'

export type MirroredRunState =
  | 'staged'
  | 'running'
  | 'waiting'
  | 'halted'
  | 'finished'
  | 'failed'
  | 'cancelled'
  | 'unknown'

export interface MirroredMember {
  name: string
  role?: string
  model?: string
  session?: string
  removed: boolean
}

export interface MirroredTask {
  /** As written, so it may repeat. */
  id: string
  title: string
  /** One of ours where it maps, and otherwise as written. */
  state: string
  /** May name tasks that do not exist, and may form cycles. */
  dependsOn: string[]
  kind?: string
  owner?: string
  description?: string
  objective?: string
  acceptance: string[]
  inScope: string[]
  outOfScope: string[]
  verify: string[]
  verdict?: string
  findings: string[]
  /** The rest of what it was told or has reported, by the plugin's own key. */
  notes: Record<string, string>
}

export interface MirroredRun {
  source: MirrorSource
  id: string
  /** Relative to the workspace, with `/`. Unlike the id, it is unique. */
  folder: string
  archived: boolean
  state: MirroredRunState
  goal?: string
  phase?: string
  loggedPhase?: string
  /** The DSH session of its captain or lead. */
  session?: string
  unreadMessages?: number
  members: MirroredMember[]
  tasks: MirroredTask[]
  problems: Message[]
}

export interface Mirror {
  runs: MirroredRun[]
  /** Those that belong to no run, such as a plugin's folder that cannot be listed. */
  problems: Message[]
}

export function isTaskState(state: string): state is TaskState {
  return TASK_STATES.some((known) => known === state)
}

/** A task that failed, or whose state is unknown, is still to do. */
export function isStillToDo({ state }: MirroredTask): boolean {
  return state !== 'completed' && state !== 'cancelled'
}

export function runFacts(run: MirroredRun, { t }: Translator): string[] {
  const { phase, loggedPhase: logged, unreadMessages: count, tasks } = run
  return [
    t(`mirror.state.${run.state}`),
    run.archived && t('mirror.archived'),
    phase && t('mirror.phase', { phase }),
    logged && logged !== phase && t('mirror.loggedPhase', { logged }),
    t('mirror.progress', { done: tasks.filter((task) => task.state === 'completed').length, all: tasks.length }),
    count && t('mirror.unread', { count }),
  ].flatMap((fact) => fact || [])
}

export function taskFacts({ state, owner, verdict, dependsOn }: MirroredTask, { t }: Translator): string[] {
  return [
    owner,
    isTaskState(state) ? t(`taskState.${state}`) : state,
    verdict,
    dependsOn.length > 0 && t('mirror.after', { tasks: dependsOn }),
  ].flatMap((fact) => fact || [])
}
