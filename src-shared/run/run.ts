// The stored state of a run. It changes only by `fold`; whatever can be derived from it is in `progress.ts`.
import type { DshName, Route } from '../dsh.ts'
import type { Message } from '../i18n/message.ts'
import type { Contract, Member, Plan } from '../plan/plan.ts'
import type { Problem } from '../problem.ts'
import type { Setup } from '../setup.ts'
import type { Charter } from './charter.ts'
import type { Delivered, DeliveryWishes, Flag } from './delivery.ts'
import type { Gate } from './gate.ts'
import type { Submission } from './submission.ts'

export interface Usage {
  calls: number
  /** Excludes `cached`. */
  input: number
  cached: number
  output: number
}

/** A command that we ran. Its output is stored apart, under `id`. */
export interface Check {
  id: string
  purpose: 'prepare' | 'verify'
  command: string
  commit: string
  /** Null when it was killed. */
  exitCode: number | null
  timedOut: boolean
  startedAt: number
  ms: number
  /** It had failed beside other commands, and this is its second try. */
  triedAlone?: boolean
  /** No ignored file of a member's making was in the lane. */
  pristine: boolean
}

export interface ChangedFile {
  path: string
  added: number
  removed: number
}

export interface PathFault {
  path: string
  fault: 'out-of-scope' | 'secret' | 'nested-repository' | 'conflict-markers' | 'ignored' | 'unreadable-name'
}

/** Why a hand-in went back to the member. */
export type Objection =
  | { kind: 'paths'; faults: PathFault[] }
  | { kind: 'check'; check: string; failsOnBase?: boolean }
  | { kind: 'person'; note?: string }
  /** Its plan or its artifacts break the rules. */
  | { kind: 'rules'; problems: Problem[] }
  /** A message or a revised contract came that the member had not read. */
  | { kind: 'mail' }
  /** `tree` holds the files as they were handed back, markers included. */
  | { kind: 'conflict'; paths: string[]; tree: string }

export interface HandIn {
  id: string
  at: number
  submission: Submission
  /** The member's changes as one commit on the lane's base. It equals `base` when nothing changed. */
  work?: { base: string; commit: string; files: ChangedFile[]; pristine: boolean }
  /** `work` merged onto the run's head. The checks run on this commit. */
  merged?: { onto: string; commit: string }
  checks: Check[]
  /** The whole of a long result, of which the summary is then a preview. */
  artifact?: { file: string; length: number }
  /** Of a planning task: the ids of the tasks that it has added, in this hand-in or an earlier one. */
  added?: string[]
  byPerson?: boolean
  /** Commands that a person has let it land without. */
  waived?: string[]
  /** A person has accepted it, on a task that needs that. */
  approved?: boolean
  /** Absent while it is being judged. `referred`: it went to a person. */
  result?: 'accepted' | 'refused' | 'referred'
  objection?: Objection
  settledAt?: number
}

/** What starts a member's next turn. */
export type Cue =
  | { kind: 'assignment' | 'reminder' | 'interrupted' | 'verdict' }
  /** `handover`: its context is full, so it goes on in a new session. `fallback`: on its other route. */
  | { kind: 'handover' | 'fallback' }
  | { kind: 'backoff'; notBefore: number }
  | { kind: 'retry' | 'answer'; note?: string }

export interface Seat {
  lane: string
  /** The DSH home that holds the session's log. */
  home: string
  session: string
  route: Route
  /** Why that route. */
  reasons?: Message[]
}

export interface Constraint {
  id: string
  text: string
}

/** A document that a member wrote. Its text is stored apart, under `id`. */
export interface Artifact {
  id: string
  name: string
  at: number
  length: number
  /** What it lacks of the sections that the run's template asks for. */
  faults: Message[]
  constraints: Constraint[]
}

export interface Attempt {
  id: string
  member: string
  startedAt: number
  endedAt?: number
  /** Absent until a lane is prepared. */
  seat?: Seat
  preparation: Check[]
  /** On a task that merges the user's branch: the conflicts that it began with. */
  conflict?: Objection & { kind: 'conflict' }
  turn: number
  cue: Cue
  /** Since a person last answered for this attempt. */
  strikes: { refusals: number; malformed: number; silences: number; outages: number; handovers: number }
  /** Running totals by meter. A restarted DSH begins a new meter. */
  meters: Record<string, Usage & { model: string }>
  /** Time at work, in whole minutes. Waiting for a person does not count. */
  activeMs: number
  /** Those whose context filled up, oldest first. */
  fullSessions: string[]
  usesFallback?: boolean
  /** A person has taken the task at some time, and may have its lane open. */
  wasTaken?: boolean
  handIns: HandIn[]
  /** The last version of each. */
  artifacts?: Artifact[]
  /** Set once an abandoned attempt has given up its lane. `ref` holds its work, if it had any. */
  shelved?: { ref?: string }
}

export const TASK_STATES = ['pending', 'running', 'blocked', 'completed', 'failed', 'cancelled'] as const
export type TaskState = (typeof TASK_STATES)[number]

export interface Task extends Contract {
  state: TaskState
  /** The members who may take it. */
  candidates: string[]
  attempt?: Attempt
  /** Attempts that were given up for a new one, oldest first. */
  earlier: Attempt[]
  /** Its contract before each revision that was made while it was open, oldest first. */
  history: { until: number; contract: Contract }[]
  /** On a task that the engine added: the planned task that it repairs or repeats, if any, and which time this is. `merge` is a commit of the user's branch that it brings in. */
  derived?: { from?: string; round: number; failedChecks?: Check[]; merge?: string }
}

/** A message in the run's room. */
export interface Post {
  id: string
  at: number
  /** `revision`: the engine tells a member that its contract has changed. `note`: a member says how its work is going. `decision`: one that it made for the person. */
  kind: 'message' | 'revision' | 'note' | 'decision'
  text: string
  /** Absent when it is from the person or the engine. */
  from?: { member: string; task: string }
  /** Absent when it is for the person. With `attempt`, it expires with that attempt. */
  to?: { task: string; attempt?: string }
  /** `request` is the model request that carried it. */
  delivered?: { at: number; request: string }
}

/** What on the workbench a run was started for. `key` tells apart the runs of one `id`. */
export interface Origin {
  /** `room` and `reflection` are errands: one task that only reads, with no branch and nothing to deliver. */
  kind: 'card' | 'room' | 'reflection'
  id: string
  key?: string
}

export interface Run {
  id: string
  /** The number of events folded so far. */
  revision: number
  /** Goes up whenever the plan changes. An edit names the one that it was made on. */
  planRevision: number
  dsh: DshName
  /** The root of the user's checkout. */
  workspace: string
  /** The git dir that all of the repository's worktrees share. It outlives a linked worktree. */
  repository: string
  goal: string
  prepare: string[]
  /** The repository's, as it was when the run was staged. */
  setup: Setup
  charter?: Charter
  origin?: Origin
  /** By name, the ids of those of its members who last across runs. */
  identities?: Record<string, string>
  /** The plan before a member's last change to it, until a person has approved that. */
  planBefore?: Plan
  members: Member[]
  /** Removed from the plan after they had worked. */
  formerMembers: Member[]
  tasks: Task[]
  gates: Gate[]
  posts: Post[]
  phase: 'staged' | 'active' | 'delivered' | 'discarded'
  paused: boolean
  archived: boolean
  /** A person said "deliver" and it has not happened yet. */
  delivering: boolean
  /** How a person last asked for it to be delivered. */
  wishes: DeliveryWishes
  /** The head made again as the user's own commits, under the wishes that `key` stands for. */
  recommitted?: { key: string; commit: string }
  delivered?: Delivered
  /** As of when it last became ready. */
  flags: Flag[]
  /** Commands that were run without the work in question, to see whether they failed already. */
  baselines: Check[]
  base: { branch: string; commit: string }
  /** The newest commit of the user's branch that the run holds. Its changes are measured from here. */
  upstream: string
  branch: string
  head: string
  /** Every check of the run as a whole, oldest first. */
  finalChecks: Check[]
  /** Commits whose failing final checks a person accepted. */
  waivedCommits: string[]
  /** Time in which some task was at work, in whole minutes. */
  activeMs: number
  createdAt: number
  startedAt?: number
  /** When it last became ready, or was discarded. */
  finishedAt?: number
}

/** What is happening this moment. Never stored. */
export type Activity =
  | { kind: 'thinking' | 'resting' | 'queued' | 'merging' }
  | { kind: 'tool'; tool: string; detail: string }
  | { kind: Check['purpose']; command: string; commit: string; output?: string }

/** The key, among activities by task id, of the run's own final checks. No task has an empty id. */
export const WHOLE_RUN = ''

/** A member of the plan who has this name stands in for it. */
export const CAPTAIN: Member = { name: 'captain', role: 'captain', keepContext: true }
