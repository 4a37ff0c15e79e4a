// Members and teams that last across runs.
import * as z from 'zod'
import type { Member } from '../plan/plan.ts'

const name = z.string().trim().min(1).max(100)

const memberSchema = z.object({
  name,
  role: name.toLowerCase().default('engineer'),
  instructions: z.string().trim().max(50_000).default(''),
  provider: name.optional(),
  model: name.optional(),
  effort: name.optional(),
  permission: z.enum(['read-only', 'workspace-write']).default('workspace-write'),
  isRetired: z.boolean().default(false),
})

export type LastingMember = z.output<typeof memberSchema>

export const teamKinds = {
  member: { schema: memberSchema, editable: memberSchema.keyof().options },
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
