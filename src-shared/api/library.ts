// The API's methods for the library, beyond those of every record.
import * as z from 'zod'
import { PLAN_LIMITS } from '../plan/plan.ts'
import type { Problem } from '../problem.ts'
import { ENTRY_TYPES, type EntryType, entrySchema } from '../workbench/library.ts'
import type { Stored } from '../workbench/records.ts'
import { id, none, path, words } from './fields.ts'

export const libraryInputs = {
  /** The best match first, or with no `query` the newest. */
  listEntries: z.object({
    query: z.string().trim().max(500),
    type: z.enum(ENTRY_TYPES).optional(),
    most: z.int().min(0),
  }),
  findEntry: z.object({ id }),
  /** Those that wait for a person, oldest first. */
  listSuggestions: none,
  /** `edits` are fields of the entry. A repeat gives the same result. */
  adoptSuggestion: z.object({ id, edits: z.record(z.string(), z.unknown()).default({}) }),
  rejectSuggestion: z.object({ id }),
  /** For a task with this text. With no `member`, for one who does not last; with `room`, when it is woken there. */
  previewBriefing: z.object({
    workspace: path,
    member: id.optional(),
    room: id.optional(),
    title: z.string().trim().min(1).max(PLAN_LIMITS.titleLength),
    description: words.optional(),
  }),
  /** `folder` is one skill's, or holds skills, or is a project with skills where DSH looks for them. */
  importSkills: z.object({ folder: path, scope: entrySchema.shape.scope, overwrite: z.boolean().default(false) }),
  exportSkills: z.object({ folder: path, ids: z.array(id).min(1), overwrite: z.boolean().default(false) }),
}

export interface EntryListing {
  rows: Pick<Stored<'entry'>, 'id' | 'type' | 'title' | 'layer' | 'scope' | 'isEnabled'>[]
  found: number
  /** The ids of all the skills that were found. */
  skills: string[]
  /** Of the whole library. */
  isEmpty: boolean
}

/** The parts of what a member is told, each with a budget of its own. */
export type LibraryPart = 'rules' | 'memory' | 'catalogue' | 'quoted'

export interface BriefingPreview {
  /** Our part of the system prompt. DSH adds its own. */
  instructions: string
  /** Sent after the assignment. */
  introduction: string
  briefing: string
  tools: string[]
  /** Of the two texts. */
  bytes: number
  /** In characters. */
  parts: { part: LibraryPart; told: number; leftOut: number; used: number; budget: number }[]
  /** The first of those in its scope that it is not told. */
  leftOut: { id: string; type: EntryType; title: string; why: 'budget' | 'overridden' | 'off' | 'onDemand' }[]
  leftOutInAll: number
}

export interface SkillTransfer {
  done: string[]
  unchanged: string[]
  /** Another version was there, and stays. */
  kept: string[]
  problems: Problem[]
}

export interface LibraryOutputs {
  listEntries: EntryListing
  findEntry: { entry?: Stored<'entry'> }
  listSuggestions: Stored<'suggestion'>[]
  adoptSuggestion: Stored<'suggestion'>
  rejectSuggestion: Stored<'suggestion'>
  previewBriefing: BriefingPreview
  importSkills: SkillTransfer
  exportSkills: SkillTransfer
}
