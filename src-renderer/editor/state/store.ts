// The plan that is being edited, its history, and what the person is looking at. One is open at a time.
import { create } from 'zustand'
import { completePlan, type Link } from '#shared/plan/edits.ts'
import type { Site } from '#shared/plan/fields.ts'
import type { Difference } from '#shared/plan/merge.ts'
import type { Plan } from '#shared/plan/plan.ts'
import type { Problem, Refusal } from '#shared/problem.ts'
import type { Run } from '#shared/run/run.ts'
import type { Places } from '../../run/graph/arrange.ts'
import type { Direction } from '../../run/graph/shape.ts'
import { type Findings, NO_FINDINGS } from './findings.ts'

/** The run's plan that an edit is measured from. */
export interface Base {
  plan: Plan
  planRevision: number
}

/** All that one undo puts back. */
export interface Sheet {
  plan: Plan
  base?: Base
  direction: Direction
  /** Where the cards that nobody has placed are drawn. They move only when the person asks for a layout. */
  spots: Places
}

export interface Selection {
  tasks: ReadonlySet<string>
  link?: Link
  member?: string
}

export const VIEWS = ['graph', 'tasks', 'members'] as const

export interface EditorState extends Sheet {
  draft: string
  workspace: string
  /** The live run, unless the plan is new. */
  run?: Run
  past: Sheet[]
  future: Sheet[]
  /** Their side of each is in `base`, and mine in `plan`. */
  conflicts: Site[]
  /** What others changed and was merged in, until the person dismisses it. */
  incoming: Difference[]
  /** What an imported file held that a plan cannot. */
  leftOut: Problem[]
  /** A moment behind the plan. */
  findings: Findings
  selection: Selection
  view: (typeof VIEWS)[number]
  dialog?: 'faults' | 'apply' | 'clash' | 'export'
  /** A new object asks the view to show these tasks. None: as much as stays readable, or with `isWhole`, all. */
  spotlight?: { tasks: string[]; isWhole?: boolean }
  /** The cycle that the link being dragged would close. */
  cycle?: string[]
  keeping?: 'saving' | 'saved' | 'failed'
  busy?: 'layout' | 'submit'
  refusal?: Refusal
}

export const NOTHING: Selection = { tasks: new Set() }

export const CLOSED: EditorState = {
  draft: '',
  workspace: '',
  plan: completePlan({}),
  direction: 'right',
  spots: new Map(),
  past: [],
  future: [],
  conflicts: [],
  incoming: [],
  leftOut: [],
  findings: NO_FINDINGS,
  selection: NOTHING,
  view: 'graph',
}

export const useEditor = create<EditorState>(() => CLOSED)
export const { getState: editor, setState: update } = useEditor

export function closeDialog(): void {
  update({ dialog: undefined })
}
