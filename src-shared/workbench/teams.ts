// Members and teams that last across runs.
import * as z from 'zod'
import { type Member, PLAN_LIMITS } from '../plan/plan.ts'
import type { Run } from '../run/run.ts'

export const PERMISSIONS = ['workspace-write', 'read-only'] as const

const name = z.string().trim().min(1).max(PLAN_LIMITS.nameLength)
const text = (most: number): z.ZodDefault<z.ZodString> => z.string().trim().max(most).default('')

const memberSchema = z.object({
  name,
  role: name.toLowerCase().default('engineer'),
  /** What it is good at, for people and for the captain who gives out the tasks. */
  profile: text(PLAN_LIMITS.titleLength),
  instructions: text(PLAN_LIMITS.textLength),
  provider: name.optional(),
  model: name.optional(),
  effort: name.optional(),
  permission: z.enum(PERMISSIONS).default('workspace-write'),
  /** A program and its arguments. It is kept here alone, where no plan and no model can set it. */
  prepare: text(2000),
  isRetired: z.boolean().default(false),
})

const teamSchema = z.object({
  name,
  purpose: text(PLAN_LIMITS.titleLength),
  /** Their ids. One who retires stays among them, and is passed over. */
  members: z.array(z.string()).max(PLAN_LIMITS.listLength).default([]),
  /** One of `members`. */
  lead: z.string().optional(),
})

export type LastingMember = z.output<typeof memberSchema>
type Team = z.output<typeof teamSchema>

export const teamKinds = {
  member: { schema: memberSchema, editable: memberSchema.keyof().options },
  team: { schema: teamSchema, editable: teamSchema.keyof().options },
}

/** Those of the team who have not retired, the lead first. */
export function rosterOf<One extends { id: string; isRetired: boolean }>(team: Team, everyone: readonly One[]): One[] {
  const ids = new Set([team.lead, ...team.members])
  return [...ids].flatMap((id) => everyone.find((member) => member.id === id && !member.isRetired) ?? [])
}

/** As a run's plan has it. The run's `identities` say who it is. */
export function asPlanMember({
  name: own,
  role,
  instructions,
  provider,
  model,
  effort,
  permission,
}: LastingMember): Member {
  const tools = permission === 'read-only' ? ['read', 'glob', 'grep', 'bash'] : undefined
  return {
    name: own,
    role,
    instructions: instructions || undefined,
    provider,
    model,
    effort,
    tools,
    keepContext: false,
  }
}

/** The id of the lasting member who goes by this name in the run. */
export function identityOf({ identities = {} }: Pick<Run, 'identities'>, name: string): string | undefined {
  return Object.hasOwn(identities, name) ? identities[name] : undefined
}
