// A run of another team plugin, or of DSH's own team, as far as its files tell. Every state is only a last claim.
import type { Message } from './i18n/message.ts'
import type { Translator } from './i18n/translate.ts'
import { TASK_STATES, type TaskState } from './run/run.ts'

export const MIRROR_LIMITS = { fileMegabytes: 32, tasks: 20_000, problems: 500 } as const

export type MirrorSource = 'teams-x' | 'agent-teams' | 'expert-team' | 'dsh' | 'cs-bots'

export type MirroredRunState =
  | 'staged'
  | 'running'
  | 'waiting'
  | 'halted'
  | 'finished'
  | 'failed'
  | 'cancelled'
  | 'unknown'

/** What the plugins say of a task besides its contract, by their names for it. */
export const NOTE_KEYS = [
  'contract',
  'readScope',
  'reviewedTaskId',
  'note',
  'strandedFrom',
  'blockedReason',
  'attention',
  'result',
  'output',
  'artifacts',
] as const
type NoteKey = (typeof NOTE_KEYS)[number]

export interface MirroredMember {
  name: string
  role?: string
  model?: string
  session?: string
  removed: boolean
}

/** Plan, do, check, act, on a task of cs-bots. */
export interface MirroredCycle {
  id: string
  task?: string
  objective: string
  phase: string
  closed: boolean
  /** What its review found. */
  lessons: string[]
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
  /** Those of its owner: several where a role was started more than once. */
  sessions: string[]
  /** Its assignment holds this text, and so marks where its part of a session starts. */
  attemptId?: string
  /** Only on a board that spans workspaces. */
  workspace?: string
  description?: string
  objective?: string
  acceptance: string[]
  inScope: string[]
  outOfScope: string[]
  verify: string[]
  verdict?: string
  findings: string[]
  /** The rest of what it was told or has reported, by the plugin's own key. */
  notes: Partial<Record<NoteKey, string>>
}

export interface MirroredRun {
  source: MirrorSource
  id: string
  /** With `/`, relative to the workspace or else to DSH's home. Unlike the id, it is unique there. */
  folder: string
  /** Absent where it is the folder that was read, and for cs-bots, which has none. */
  workspace?: string
  updatedAt: number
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
  cycles?: MirroredCycle[]
  problems: Message[]
}

export interface Mirror {
  runs: MirroredRun[]
  /** Those that belong to no run, such as a plugin's folder that cannot be listed. */
  problems: Message[]
}

/** A run as lists show it. */
export interface MirrorSummary extends Omit<MirroredRun, 'members' | 'tasks' | 'cycles' | 'problems'> {
  /** Unique on this machine, and the same after a restart. */
  key: string
  counts: { tasks: number; completed: number; problems: number }
  /** Whether any of its sessions is running. Absent while that cannot be known. */
  isLive?: boolean
}

export interface MirrorList {
  /** The last written first. */
  runs: MirrorSummary[]
  /** Those that belong to no run. */
  problems: { path: string; message: Message }[]
  /** How many of DSH's logs are still to be looked through. */
  pending: number
}

/** A task without its long texts, so that a large board stays small. */
export interface MirroredCard extends Pick<
  MirroredTask,
  'id' | 'title' | 'state' | 'kind' | 'owner' | 'verdict' | 'sessions'
> {
  /** The id, with a number where that repeats. */
  key: string
  /** Keys of the tasks that it depends on. These exist, and form no cycle. */
  after: string[]
  isLive?: boolean
}

export interface MirrorBoard extends MirrorSummary {
  isCaptainLive?: boolean
  members: (MirroredMember & { isLive?: boolean })[]
  cards: MirroredCard[]
  cycles: MirroredCycle[]
  problems: Message[]
  /** The workspaces in which its unfinished tasks could be continued. */
  continuesIn: string[]
}

export function countsOf({ tasks, problems }: MirroredRun): MirrorSummary['counts'] {
  const completed = tasks.filter((task) => task.state === 'completed').length
  return { tasks: tasks.length, completed, problems: problems.length }
}

export function isTaskState(state: string): state is TaskState {
  return TASK_STATES.some((known) => known === state)
}

/** A task that failed, or whose state is unknown, is still to do. */
export function isStillToDo({ state }: Pick<MirroredTask, 'state'>): boolean {
  return state !== 'completed' && state !== 'cancelled'
}

export function titleOf({ source, goal, id }: Pick<MirroredRun, 'source' | 'goal' | 'id'>, { t }: Translator): string {
  return source === 'cs-bots' ? t('mirror.screen.board') : (goal ?? id)
}

/** All but its state. */
export function runFacts(run: Omit<MirrorSummary, 'key'>, { t }: Translator): string[] {
  const { phase, loggedPhase: logged, unreadMessages: count, counts } = run
  return [
    run.archived && t('mirror.archived'),
    phase && t('mirror.phase', { phase }),
    logged && logged !== phase && t('mirror.loggedPhase', { logged }),
    counts.tasks > 0 && t('mirror.progress', { done: counts.completed, all: counts.tasks }),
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

const CYCLE_PHASES = ['planned', 'doing', 'checking', 'acting', 'done'] as const

export function cycleFacts({ task, phase, closed }: MirroredCycle, { t }: Translator): string[] {
  const known = CYCLE_PHASES.find((one) => one === phase)
  return [task, known ? t(`mirror.cycle.${known}`) : phase, closed && t('mirror.cycle.closed')].flatMap(
    (fact) => fact || [],
  )
}
