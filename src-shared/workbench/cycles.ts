// Plan, do, check, act. A person's cycle follows a run or a card; a member's is one reflection on its recent work.
import * as z from 'zod'

export const PHASES = ['plan', 'do', 'check', 'act', 'done'] as const
export type CyclePhase = (typeof PHASES)[number]

export const CYCLE_LIMITS = {
  title: 120,
  guidance: 2000,
  guidances: 50,
  milestones: 50,
  proposal: 4000,
  proposals: 40,
  retrospective: 50_000,
}

/** The one task of the errand in which a member reflects. */
export const REFLECTION_TASK = 'reflect'

const text = (most: number): z.ZodString => z.string().trim().min(1).max(most)

/** One with a `task` is reached when that task of the run is completed, and any other by hand. */
const milestoneSchema = z.object({
  title: text(200),
  task: z.string().optional(),
  isReached: z.boolean().default(false),
})

export const proposalSchema = z.object({
  kind: z.enum(['lesson', 'standard']),
  text: text(CYCLE_LIMITS.proposal),
  /** The key of the finding or the refused hand-in that it was drawn from. */
  fact: z.string().max(500).optional(),
})

const cycleSchema = z.object({
  title: text(CYCLE_LIMITS.title),
  workspace: z.string().optional(),
  /** What it follows. With a `card`, it is set on closing; with a `member`, it is the errand in which that member reflects. */
  run: z.string().optional(),
  card: z.string().optional(),
  member: z.string().optional(),
  /** How many turns the member had taken in all when it was asked. */
  turns: z.int().optional(),
  phase: z.enum(PHASES).default('plan'),
  objective: text(50_000),
  milestones: z.array(milestoneSchema).max(CYCLE_LIMITS.milestones).default([]),
  estimatedMinutes: z.int().min(1).max(1_000_000).optional(),
  estimatedTokens: z.int().min(1).max(1e12).optional(),
  guidance: z
    .array(z.object({ at: z.number(), text: text(CYCLE_LIMITS.guidance) }))
    .max(CYCLE_LIMITS.guidances)
    .default([]),
  failedChecks: z.int().default(0),
  retrospective: z.string().trim().max(CYCLE_LIMITS.retrospective).default(''),
  proposals: z
    .array(proposalSchema.pick({ fact: true }).extend({ suggestion: z.string() }))
    .max(CYCLE_LIMITS.proposals)
    .default([]),
  closedAt: z.number().optional(),
})

export type Cycle = z.output<typeof cycleSchema>
export type Milestone = z.output<typeof milestoneSchema>
export type CycleProposal = z.output<typeof proposalSchema>

export const cycleKinds = {
  cycle: {
    schema: cycleSchema,
    editable: ['title', 'objective', 'milestones', 'estimatedMinutes', 'estimatedTokens', 'retrospective'] as const,
  },
}

/** The start of its first line. */
export function titleFrom(words: string): string {
  const [line = ''] = words.trim().split(/[\r\n]/, 1)
  return line.length > CYCLE_LIMITS.title ? `${line.slice(0, CYCLE_LIMITS.title - 1).toWellFormed()}…` : line
}

/** How far a lasting member is from its next reflection. */
export interface MemberTurns {
  member: string
  /** Since it was last asked. */
  turns: number
}
