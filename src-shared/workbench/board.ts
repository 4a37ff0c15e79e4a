// The board's records: cards, personal todos and scratch notes.
import * as z from 'zod'
import { PLAN_LIMITS } from '../plan/plan.ts'

export const PRIORITIES = ['urgent', 'high', 'normal', 'low'] as const
export const DOERS = ['agents', 'person'] as const
export const OWN_PROGRESS = ['waiting', 'doing', 'done'] as const
export const TRACKS = ['work', 'project', 'daily', 'life'] as const
export const TODO_STATES = ['pending', 'doing', 'blocked', 'done', 'cancelled'] as const
const LONGEST_NOTE = 1_000_000

const text = z.string().trim().max(PLAN_LIMITS.textLength)
const line = z.string().trim().min(1)
const setOf = (longest: number, most: number): z.ZodDefault<z.ZodType<string[], string[]>> =>
  z
    .array(z.string().trim().max(longest))
    .max(most)
    .transform((items) => [...new Set(items.filter(Boolean))])
    .default([])
/** A date on the person's own calendar, which no time zone shifts. */
export const day = z.iso.date()

/** Who asked for the work, and on what authority. It is a record, and grants nothing. */
const mandateSchema = z.object({
  /** A member's name. Absent: the person. */
  sender: line.optional(),
  basis: z.enum(['explicit', 'todo', 'room', 'cycle']),
  /** The id of the todo, room or cycle. */
  source: line.optional(),
})

const termsSchema = z.object({
  title: line.max(PLAN_LIMITS.titleLength),
  description: text.default(''),
  acceptance: setOf(PLAN_LIMITS.textLength, PLAN_LIMITS.listLength),
  inScope: setOf(PLAN_LIMITS.titleLength, PLAN_LIMITS.listLength),
  verify: setOf(PLAN_LIMITS.textLength, PLAN_LIMITS.listLength),
  artifacts: setOf(PLAN_LIMITS.nameLength, PLAN_LIMITS.listLength),
  workspace: line.optional(),
  doer: z.enum(DOERS).default('agents'),
  /** Only of a card that the person does. That of any other is derived from its run. */
  progress: z.enum(OWN_PROGRESS).default('waiting'),
  priority: z.enum(PRIORITIES).default('normal'),
  due: day.optional(),
  labels: setOf(64, 20),
  dependsOn: setOf(5000, PLAN_LIMITS.listLength),
})

const cardSchema = termsSchema.extend({
  mandate: mandateSchema.default({ basis: 'explicit' }),
  /** Once it is assigned: its run, and the lasting member that it was given to. */
  run: line.optional(),
  member: line.optional(),
  /** The runs that it had before, oldest first, each with why it was rejected or reopened. */
  earlier: z.array(z.object({ run: line, note: text.optional() })).default([]),
})

const todoTermsSchema = z.object({
  /** Its first line is its title. */
  text: line.max(4000),
  track: z.enum(TRACKS).default('work'),
  /** Of the track `project`. */
  workspace: line.optional(),
  /** Of the track `daily`. */
  day: day.optional(),
  isImportant: z.boolean().default(false),
  isUrgent: z.boolean().default(false),
  state: z.enum(TODO_STATES).default('pending'),
  due: day.optional(),
})

const todoSchema = todoTermsSchema.extend({ card: line.optional() })

/** Its id is its scope: a track, or the path of a workspace. */
const noteSchema = z.object({ text: z.string().max(LONGEST_NOTE).default('') })

export type Mandate = z.output<typeof mandateSchema>

export const cardKinds = {
  card: { schema: cardSchema, editable: termsSchema.keyof().options },
  todo: { schema: todoSchema, editable: todoTermsSchema.keyof().options },
  note: { schema: noteSchema, editable: noteSchema.keyof().options },
}
