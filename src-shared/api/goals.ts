// The API's methods for runs that start from a goal, and for the captain.
import * as z from 'zod'
import { TIERS } from '../run/charter.ts'
import type { RunSummary } from '../run/progress.ts'
import { id, path, words } from './fields.ts'

const attachment = z.union([z.object({ file: path }), z.object({ name: z.string().min(1), base64: z.base64() })])

export const templateChoice = {
  template: id.optional(),
  /** Default: the suggested one. */
  tier: z.enum(TIERS).optional(),
  profile: id.optional(),
  /** Default: the setting. */
  artifactsOnly: z.boolean().optional(),
}

export const goalInputs = {
  /** The captain writes the plan, or fills the template's blanks. A template with none is staged with no model call. */
  stageGoal: z.object({
    workspace: path,
    goal: words,
    ...templateChoice,
    /** A lasting team's id or name. */
    team: id.optional(),
    attachments: z.array(attachment).optional(),
    /** Refuses, with nothing staged, unless DSH is connected. A run that needs the captain always does. */
    needsDsh: z.boolean().optional(),
  }),
  /** On a staged run the revision comes to the plan gate, and on any other to a gate of kind `proposal`. */
  askCaptain: z.object({ run: id, text: words.min(1), gate: id.optional() }),
  /** The newest version, by name. */
  readArtifact: z.object({ run: id, name: id }),
}

export interface GoalOutputs {
  stageGoal: RunSummary
  askCaptain: void
  readArtifact: string
}
