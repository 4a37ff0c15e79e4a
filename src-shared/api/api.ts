// The one API. The window, the browser and the command line all call these methods and hear these changes.
import * as z from 'zod'
import type { Transcript } from '../conversation.ts'
import type { DemoStatus, DoctorFinding, DshStatus } from '../dsh.ts'
import type { RunEvent } from '../run/events.ts'
import { ANSWERS } from '../run/gate.ts'
import type { RunSummary } from '../run/progress.ts'
import type { Activity, Run } from '../run/run.ts'
import type { Settings } from '../settings.ts'

const none = z.object({})
const id = z.string().min(1)
const path = z.string().min(1)

export const apiInputs = {
  snapshot: none,
  saveSettings: z.object({ changes: z.record(z.string(), z.unknown()) }),

  /** Looks again for a DSH that was installed or started since. */
  detectDsh: none,
  /** Installs the bridge and waits until it answers. With `start`, starts DSH if it is not running. */
  connectDsh: z.object({ start: z.boolean().optional() }),
  disconnectDsh: none,
  doctor: none,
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
  /** No id: the newest run. */
  getRun: z.object({ run: id.optional() }),
  /** Lets the engine start tasks while this caller stays connected. No id: of every run. */
  drive: z.object({ run: id.optional() }),
  /** While paused, working members finish and no task starts. */
  pauseRun: z.object({ run: id, paused: z.boolean() }),
  /** Stops the members. The run's branch and all work in its lanes are kept. */
  discardRun: z.object({ run: id }),
  /** `yes` and `no` stand for the gate's first and last answer. `note` reaches the member on a retry or repair. */
  answerGate: z.object({
    gate: id,
    answer: z.enum([...ANSWERS, 'yes', 'no']),
    note: z.string().trim().max(50_000).optional(),
  }),
  getCheckOutput: z.object({ check: id }),

  /** The messages from index `from` on. While the conversation grows, `conversation` changes say so. */
  getConversation: z.object({ run: id, task: id, from: z.int().min(0).optional() }),
  readLog: z.object({ file: path }),
}

export interface Workspace {
  path: string
  name: string
}

export interface FolderListing {
  path: string
  parent?: string
  /** Folders, then files that could be plans. */
  entries: { name: string; path: string; kind: 'folder' | 'repository' | 'file' }[]
}

export interface Snapshot {
  version: string
  settings: Settings
  dsh: DshStatus
  demo: DemoStatus
  workspaces: Workspace[]
  /** Newest first. */
  runs: RunSummary[]
}

export interface LiveRun {
  run: Run
  /** By task id, or `WHOLE_RUN`. */
  activities: Record<string, Activity>
}

interface ApiOutputs {
  snapshot: Snapshot
  saveSettings: Settings
  detectDsh: DshStatus
  connectDsh: DshStatus
  disconnectDsh: DshStatus
  doctor: DoctorFinding[]
  startDemo: RunSummary
  listFolder: FolderListing
  addWorkspace: Workspace
  removeWorkspace: void
  stageRun: RunSummary
  getRun: LiveRun
  drive: void
  pauseRun: void
  discardRun: void
  answerGate: RunSummary
  getCheckOutput: string
  getConversation: Transcript
  readLog: Transcript
}

export type ApiMethod = keyof typeof apiInputs
export type ApiInput<Method extends ApiMethod> = z.output<(typeof apiInputs)[Method]>
export type ApiOutput<Method extends ApiMethod> = ApiOutputs[Method]

export type Change =
  /** Another engine took over. Whatever was read before must be read again. */
  | { type: 'reset' }
  | { type: 'settings'; settings: Settings }
  | { type: 'dsh'; dsh: DshStatus }
  | { type: 'demo'; demo: DemoStatus }
  | { type: 'workspaces'; workspaces: Workspace[] }
  /** `events` fold onto the run at revision `from`. */
  | { type: 'run'; summary: RunSummary; from: number; events: RunEvent[] }
  | { type: 'activity'; run: string; task: string; activity?: Activity }
  | { type: 'conversation'; run: string; task: string }

/** One caller's line to the engine. A call that fails throws a `Refusal`. */
export interface EngineClient {
  call: <Method extends ApiMethod>(method: Method, input: ApiInput<Method>) => Promise<ApiOutput<Method>>
  /** Returns a function that stops listening. */
  onChange: (listener: (change: Change) => void) => () => void
  close: () => void
}
