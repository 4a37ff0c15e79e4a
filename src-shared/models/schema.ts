// Model rules and complexity routes, as Settings keeps them.
import * as z from 'zod'
import { PLAN_LIMITS } from '../plan/plan.ts'

export const MODEL_LIMITS = { rules: 200, routes: 20, nameLength: 200, fileBytes: 200_000 } as const

export const TIERS = ['T0', 'T1', 'T2', 'T3'] as const
export type Tier = (typeof TIERS)[number]

const name = z.string().trim().max(MODEL_LIMITS.nameLength)
const route = { provider: name.optional(), model: name.optional(), effort: name.optional() }

export const modelRuleSchema = z.object({
  /** A glob for a whole name or role. */
  match: name.min(1),
  enabled: z.boolean().default(true),
  ...route,
  note: z.string().trim().max(PLAN_LIMITS.textLength).optional(),
})

export const complexityRouteSchema = z.object({
  ...route,
  model: name.min(1),
  /** The hardest work that it is given. */
  upTo: z.enum(TIERS).default('T3'),
  paid: z.boolean().default(true),
})

export type ModelRule = z.output<typeof modelRuleSchema>
export type ComplexityRoute = z.output<typeof complexityRouteSchema>
