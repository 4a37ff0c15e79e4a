// The library: scoped text that may reach a member, and the suggestions that wait to become part of it.
import * as z from 'zod'

export const ENTRY_TYPES = ['rule', 'memory', 'prompt', 'skill', 'workflow'] as const
export type EntryType = (typeof ENTRY_TYPES)[number]

/** From the widest to the most specific. */
export const SCOPE_KINDS = ['global', 'workspace', 'room', 'member'] as const

/** In the order in which they get their place in the budget. The last two are only recalled. */
export const MEMORY_LAYERS = ['persona', 'preference', 'team', 'project', 'note', 'log'] as const

export const ENTRY_LIMITS = { title: 200, description: 2000, text: 100_000, reason: 2000 }

/** In characters. The first three go into the system prompt, and `quoted` into the assignment. */
export const LIBRARY_BUDGET = { rules: 8000, memory: 6000, catalogue: 3000, quoted: 16_000 }

/** `id` is a workspace's path, or the id of a room or a lasting member. */
const scopeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('global') }),
  z.object({ kind: z.enum(SCOPE_KINDS).exclude(['global']), id: z.string().min(1).max(5000) }),
])
export type Scope = z.output<typeof scopeSchema>

export const entrySchema = z.object({
  type: z.enum(ENTRY_TYPES),
  title: z.string().trim().min(1).max(ENTRY_LIMITS.title),
  text: z.string().trim().min(1).max(ENTRY_LIMITS.text),
  scope: scopeSchema.default({ kind: 'global' }),
  isEnabled: z.boolean().default(true),
  /** The higher gets its place in a budget first. */
  priority: z.int().min(-1).max(1).default(0),
  /** Of a memory. */
  layer: z.enum(MEMORY_LAYERS).default('team'),
  /** Of a skill or a workflow: when to use it. */
  description: z.string().trim().max(ENTRY_LIMITS.description).default(''),
  /** Of a prompt: it goes into every assignment in its scope, named there or not. */
  isStanding: z.boolean().default(false),
  /** Of an imported skill: the rest of its front matter, and its folder if that holds other files. */
  frontMatter: z.record(z.string(), z.unknown()).optional(),
  folder: z.string().optional(),
})
export type Entry = z.output<typeof entrySchema>

export const proposedSchema = entrySchema.omit({ frontMatter: true, folder: true })
export type Proposed = z.output<typeof proposedSchema>

const suggestionSchema = z.object({
  /** As it was suggested, whatever a person made of it. */
  entry: proposedSchema,
  reason: z.string().trim().max(ENTRY_LIMITS.reason).default(''),
  /** `member` is a lasting member's id, or else a name. */
  source: z.object({ run: z.string(), task: z.string(), member: z.string(), cycle: z.string() }).partial(),
  /** How an entry of its title began at the time, which it would override or clash with. */
  namesake: z.string().optional(),
  adoptedAt: z.number().optional(),
  /** The id of the entry that it became. */
  adoptedAs: z.string().optional(),
  rejectedAt: z.number().optional(),
})
export type Suggestion = z.output<typeof suggestionSchema>

export const libraryKinds = {
  entry: { schema: entrySchema, editable: proposedSchema.keyof().options },
  suggestion: { schema: suggestionSchema, editable: [] },
}

export function isPending({ adoptedAt, rejectedAt }: Suggestion): boolean {
  return adoptedAt === undefined && rejectedAt === undefined
}

export function scopeKey(scope: Scope): string {
  return scope.kind === 'global' ? scope.kind : `${scope.kind} ${scope.id}`
}

export function isRecalledOnly({ type, layer }: Proposed): boolean {
  return type === 'memory' && (layer === 'note' || layer === 'log')
}

/** A lesson's title is often just how its text begins. */
export function textHoldsTitle({ title, text }: Pick<Entry, 'title' | 'text'>): boolean {
  return text === title || (title.length > 30 && text.startsWith(title.replace(/…$/, '')))
}

/** As DSH requires it. */
export const SKILL_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/
