// The one API. The window, the browser and the command line all call these methods and hear these changes.
import * as z from 'zod'
import type { Changes, FileDiff } from '../changes.ts'
import type { DemoStatus, DshStatus, Examination } from '../dsh.ts'
import type { Message } from '../i18n/message.ts'
import type { Plan } from '../plan/plan.ts'
import { TASK_ACTIONS } from '../run/controls.ts'
import { type DeliveryChoices, deliveryWishesSchema } from '../run/delivery.ts'
import type { RunEvent } from '../run/events.ts'
import { ANSWERS } from '../run/gate.ts'
import type { RunSummary } from '../run/progress.ts'
import type { Activity, Check, Run } from '../run/run.ts'
import type { Settings } from '../settings.ts'
import { type Setup, type SetupProposal, setupSchema } from '../setup.ts'
import type { RecordChange } from '../workbench/records.ts'
import { codeInputs, type CodeOutputs } from './code.ts'
import { type ConversationChange, conversationInputs, type ConversationOutputs } from './conversations.ts'
import { id, none, path, words } from './fields.ts'
import { goalInputs, type GoalOutputs } from './goals.ts'
import { type MirrorChange, mirrorInputs, type MirrorOutputs } from './mirrors.ts'
import { modelInputs, type ModelOutputs } from './models.ts'
import { reportInputs, type ReportOutputs } from './reports.ts'
import { type SessionChange, sessionInputs, type SessionOutputs } from './sessions.ts'
import { templateInputs, type TemplateOutputs } from './templates.ts'
import { workbenchInputs, type WorkbenchOutputs } from './workbench.ts'

const objectId = z.string().regex(/^[0-9a-f]{40,64}$/)

export const apiInputs = {
  saveSettings: z.object({ changes: z.record(z.string(), z.unknown()) }),

  /** Installs the bridge and waits until it answers. With `start`, starts DSH if it is not running. */
  connectDsh: z.object({ start: z.boolean().optional() }),
  disconnectDsh: none,
  /** With `live`, also runs one tiny task, which calls a model. */
  doctor: z.object({ live: z.boolean().optional() }),
  /** Installs and starts what the demo needs, and stages its run. */
  startDemo: none,

  /** For choosing a folder or a plan file where there is no native dialog. No path: the home folder. */
  listFolder: z.object({ path: path.optional() }),
  /** With `initialize`, a folder that is no repository, or has no commit, is made one with a first commit. */
  addWorkspace: z.object({ path, initialize: z.boolean().optional() }),
  /** Takes it off the list. The repository and its runs stay. */
  removeWorkspace: z.object({ path }),

  stageRun: z.object({
    workspace: path,
    plan: z.union([z.object({ file: path }), z.object({ text: z.string() })]),
    /** Refuses, with nothing staged, unless DSH is connected. */
    needsDsh: z.boolean().optional(),
  }),
  /** The text of a plan file, for the editor. */
  readPlanFile: z.object({ file: path }),
  /** Unsaved edits. `content` is the editor's own, and comes back as it was put. */
  putDraft: z.object({ id, workspace: path, run: id.optional(), goal: z.string(), content: z.unknown() }),
  getDraft: z.object({ id }),
  deleteDraft: z.object({ id }),

  /** Lets the engine start tasks while this caller stays connected. No id: of every run. */
  drive: z.object({ run: id.optional() }),
  /** While paused, no task starts and no model is called. What is under way ends by itself; nothing is cancelled. */
  pauseRun: z.object({ run: id, paused: z.boolean() }),
  /** Pauses, and also interrupts every member and check now. On resuming they go on from their lanes. */
  stopRun: z.object({ run: id }),
  /** For a run that is delivered or discarded. */
  archiveRun: z.object({ run: id, archived: z.boolean() }),
  controlTask: z.object({ run: id, task: id, action: z.enum(TASK_ACTIONS) }),
  /** Replaces the whole plan of a staged or active run, or nothing. Refused as `problem.planClash` on another revision. */
  revisePlan: z.object({ run: id, planRevision: z.int(), plan: z.unknown() }),
  /** Reaches the task's member with its next model request. */
  sendMessage: z.object({ run: id, task: id, text: words.min(1) }),
  getEvents: z.object({ run: id }),
  /** Stops the members. The run's branch and all work in its lanes are kept. */
  discardRun: z.object({ run: id }),
  /** `yes` and `no` stand for the gate's first and last answer. `note` reaches the member on any answer that lets it go on, and is the text of a reply. */
  answerGate: z.object({
    gate: id,
    answer: z.enum([...ANSWERS, 'yes', 'no']),
    note: words.optional(),
    /** For `reassign`. Without it, the first member who is neither the author nor the judge. */
    member: id.optional(),
    /** For `deliver`. */
    wishes: deliveryWishesSchema.optional(),
  }),

  /** The whole text of a hand-in's `artifact`. */
  getArtifact: z.object({ run: id, handIn: id }),
  /** Opens an open task's lane, or with no task a prepared lane at the run's head. `nothing` only says where it is. */
  openLane: z.object({ run: id, task: id.optional(), in: z.enum(['editor', 'terminal', 'nothing']).optional() }),
  getSetup: z.object({ workspace: path }),
  /** Approves it. Runs that are staged from now on inherit it. */
  saveSetup: z.object({ workspace: path, setup: setupSchema }),
  /** On a staged run: prepares a clean lane and runs every check there. Progress shows as the activity `WHOLE_RUN`. */
  tryChecks: z.object({ run: id }),
  /** Merges what is new on the user's branch into the run. Conflicts become a task. */
  updateFromBase: z.object({ run: id }),
  getDeliveryChoices: z.object({ run: id }),
  listLanes: none,
  /** Removes the free lanes, once whatever is in them is saved to a ref. Gives those that remain. */
  cleanLanes: none,

  /** What happened since the person last looked. */
  getNews: none,
  /** The person has seen all that happened up to `at`. */
  markSeen: z.object({ at: z.int() }),

  /** No task: of the whole run. For a task under way, what its lane holds now. */
  getChanges: z.object({ run: id, task: id.optional() }),
  /** `from` and `to` are those of the `Changes`. */
  getFileDiff: z.object({ run: id, from: objectId, to: objectId, path, oldPath: path.optional() }),
  /**
   * Comments on landed work become one repair task for each author. On a task that is still open they go to its member.
   * `line` counts in the old or the new file, and `quote` is that line's text.
   */
  requestChanges: z.object({
    run: id,
    task: id.optional(),
    comments: z
      .array(
        z.object({ path, side: z.enum(['old', 'new']), line: z.int().min(1), quote: z.string(), text: words.min(1) }),
      )
      .min(1)
      .max(200),
  }),

  ...reportInputs,
  ...goalInputs,
  ...conversationInputs,
  ...sessionInputs,
  ...mirrorInputs,
  ...modelInputs,
  ...codeInputs,
  ...templateInputs,
  ...workbenchInputs,
}

export interface Workspace {
  path: string
  name: string
  /** Absent until a person has approved one. */
  setup?: Setup
}

export interface FolderListing {
  path: string
  parent?: string
  /** Folders, then files that could be plans. */
  entries: { name: string; path: string; kind: 'folder' | 'repository' | 'file' }[]
}

export interface DraftSummary {
  id: string
  workspace: string
  /** The run that it edits. Absent on a new plan. */
  run?: string
  goal: string
  savedAt: number
}

export interface LaneUse {
  path: string
  /** `unreadable`: git has lost track of it, so only a person can tell whether it holds work. */
  state: 'in-use' | 'free' | 'unreadable'
  bytes: number
  /** Why it could not be removed. */
  failure?: string
}

export interface News {
  since: number
  until: number
  /** Only runs in which something happened, newest first. `landed` and `failed` hold titles of tasks. */
  runs: { run: string; landed: string[]; failed: string[]; refusals: number; gates: number; becameReady: boolean }[]
}

export interface Snapshot {
  version: string
  settings: Settings
  dsh: DshStatus
  demo: DemoStatus
  workspaces: Workspace[]
  /** Newest first. */
  runs: RunSummary[]
  drafts: DraftSummary[]
  /** Why nothing can be stored just now. Every run is held meanwhile. */
  trouble?: Message
}

export interface LiveRun {
  run: Run
  /** By task id, or `WHOLE_RUN`. */
  activities: Record<string, Activity>
  /** Whether an app or a command is driving it. */
  driven: boolean
}

interface ApiOutputs
  extends
    ReportOutputs,
    GoalOutputs,
    ConversationOutputs,
    SessionOutputs,
    MirrorOutputs,
    ModelOutputs,
    CodeOutputs,
    TemplateOutputs,
    WorkbenchOutputs {
  saveSettings: Settings
  connectDsh: DshStatus
  disconnectDsh: DshStatus
  doctor: Examination
  startDemo: RunSummary
  listFolder: FolderListing
  addWorkspace: Workspace
  removeWorkspace: void
  stageRun: RunSummary
  drive: void
  pauseRun: void
  stopRun: void
  archiveRun: void
  controlTask: void
  revisePlan: { plan: Plan; planRevision: number }
  sendMessage: void
  getEvents: RunEvent[]
  readPlanFile: string
  putDraft: void
  getDraft: (DraftSummary & { content: unknown }) | null
  deleteDraft: void
  getArtifact: string
  openLane: { path: string; port: number }
  getSetup: SetupProposal
  saveSetup: Setup
  tryChecks: Check[]
  updateFromBase: 'current' | 'merged' | 'task'
  getDeliveryChoices: DeliveryChoices
  listLanes: LaneUse[]
  cleanLanes: LaneUse[]
  getNews: News
  markSeen: void
  getChanges: Changes
  getFileDiff: FileDiff
  /** The ids of the tasks that will act on the comments. */
  requestChanges: string[]
  discardRun: void
  answerGate: RunSummary
}

export type ApiMethod = keyof typeof apiInputs
export type ApiInput<Method extends ApiMethod> = z.output<(typeof apiInputs)[Method]>
export type ApiOutput<Method extends ApiMethod> = ApiOutputs[Method]

export type Handlers = {
  [Method in ApiMethod]: (input: ApiInput<Method>) => ApiOutput<Method> | Promise<ApiOutput<Method>>
}

export type Change =
  /** Another engine took over. Whatever was read before must be read again. */
  | { type: 'reset' }
  | { type: 'settings'; settings: Settings }
  | { type: 'dsh'; dsh: DshStatus }
  | { type: 'demo'; demo: DemoStatus }
  | { type: 'workspaces'; workspaces: Workspace[] }
  | { type: 'trouble'; trouble?: Message }
  | { type: 'drafts'; drafts: DraftSummary[] }
  /** `events` fold onto the run at revision `from`. */
  | { type: 'run'; summary: RunSummary; from: number; events: RunEvent[] }
  | { type: 'activity'; run: string; task: string; activity?: Activity }
  | ConversationChange
  | SessionChange
  | MirrorChange
  | RecordChange
  /** A lasting room has posts up to `seq`, or its wakes have changed. */
  | { type: 'room'; room: string; seq: number }
  /** Someone outside the window, such as `/team` in DSH, asks it to show a run. */
  | { type: 'raise'; run: string }

/** One caller's line to the engine. A call that fails throws a `Refusal`. */
export interface EngineClient {
  call: <Method extends ApiMethod>(method: Method, input: ApiInput<Method>) => Promise<ApiOutput<Method>>
  /** Returns a function that stops listening. */
  onChange: (listener: (change: Change) => void) => () => void
  close: () => void
}
