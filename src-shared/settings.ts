// One schema gives validation, defaults and the Settings screen. A new setting is a field here and its two labels.
import * as z from 'zod'
import { complexityRouteSchema, MODEL_LIMITS, modelRuleSchema, TIERS } from './models/schema.ts'
import { MOST_TASKS_EVER, PLAN_LIMITS, type SizeLimits } from './plan/plan.ts'

export interface SettingMeta {
  section: 'dsh' | 'models' | 'captain' | 'work' | 'quality' | 'budgets' | 'appearance'
  control: 'text' | 'number' | 'choice' | 'switch' | 'route' | 'amount' | 'prices' | 'rules' | 'complexity'
}

export const settingMeta = z.registry<SettingMeta>()

const text = z.string().trim().max(4096)
const route = z.object({ provider: text.optional(), model: text.optional(), effort: text.optional() })
const count = (most: number, usual: number, section: SettingMeta['section'] = 'work'): z.ZodDefault<z.ZodInt> =>
  z.int().min(1).max(most).default(usual).register(settingMeta, { section, control: 'number' })
const toggle = (usual: boolean, section: SettingMeta['section']): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(usual).register(settingMeta, { section, control: 'switch' })
const amount = z.number().min(0).max(1e9)
/** In the currency of the prices. 0: no limit. */
const money = (): z.ZodDefault<z.ZodNumber> =>
  amount.default(0).register(settingMeta, { section: 'budgets', control: 'amount' })
/** For a million tokens. */
const price = z.object({ model: text.min(1), input: amount, cached: amount, output: amount })
const WEEK_IN_MINUTES = 7 * 24 * 60

export const settingsSchema = z.object({
  /** Empty: `DSH_HOME`, or DSH's own default. */
  dshHome: text.default('').register(settingMeta, { section: 'dsh', control: 'text' }),
  /** The `dsh` program or its `lib/bin.js`. Empty: found on PATH. */
  dshProgram: text.default('').register(settingMeta, { section: 'dsh', control: 'text' }),
  /** Empty: DSH's default. */
  defaultRoute: route.default({}).register(settingMeta, { section: 'dsh', control: 'route' }),
  useModelRules: toggle(true, 'models'),
  modelRules: z
    .array(modelRuleSchema)
    .max(MODEL_LIMITS.rules)
    .default([])
    .register(settingMeta, { section: 'models', control: 'rules' }),
  complexityRoutes: z
    .array(complexityRouteSchema)
    .max(MODEL_LIMITS.routes)
    .default([])
    .register(settingMeta, { section: 'models', control: 'complexity' }),
  /** The easiest tier that may take a paid complexity route. */
  paidFrom: z
    .enum([...TIERS, 'never'])
    .default('T2')
    .register(settingMeta, { section: 'models', control: 'choice' }),
  expertise: z
    .enum(['developer', 'mixed', 'non-technical'])
    .default('developer')
    .register(settingMeta, { section: 'captain', control: 'choice' }),
  askBudget: z.int().min(0).max(20).default(5).register(settingMeta, { section: 'captain', control: 'number' }),
  offerDecideForMe: toggle(false, 'captain'),
  keepPlanGate: toggle(true, 'captain'),
  /** `hard`: a template with tiers is not staged until one is chosen. */
  tierGate: z.enum(['soft', 'hard']).default('soft').register(settingMeta, { section: 'captain', control: 'choice' }),
  /** Roles, with commas between. Empty: those of the tier. */
  defaultRoles: text.default('').register(settingMeta, { section: 'captain', control: 'text' }),
  artifactsOnly: toggle(false, 'captain'),
  keepContext: toggle(false, 'captain'),
  membersAtOnce: count(128, PLAN_LIMITS.members),
  checksAtOnce: count(64, 8),
  checkMinutes: count(24 * 60, 30),
  mostMembers: count(128, PLAN_LIMITS.members),
  mostTasks: count(MOST_TASKS_EVER, PLAN_LIMITS.tasks),
  /** A program that opens a folder. Empty: the system's choice. */
  editor: text.default('').register(settingMeta, { section: 'work', control: 'text' }),
  /** A program that opens a terminal in its working directory. Empty: the system's. */
  terminal: text.default('').register(settingMeta, { section: 'work', control: 'text' }),
  mostRefusals: count(100, 3, 'quality'),
  mostRounds: count(100, 3, 'quality'),
  swingGuard: toggle(true, 'quality'),
  wipLimit: count(10, 2),
  reflectAfterTurns: count(1000, 10, 'quality'),
  idleMinutes: count(WEEK_IN_MINUTES, 30, 'quality'),
  stuckMinutes: count(WEEK_IN_MINUTES, 60, 'quality'),
  taskTokens: count(1e12, 2_000_000, 'budgets'),
  taskCalls: count(1e6, 300, 'budgets'),
  taskMinutes: count(WEEK_IN_MINUTES, 120, 'budgets'),
  taskMoney: money(),
  runTokens: count(1e12, 20_000_000, 'budgets'),
  runMinutes: count(WEEK_IN_MINUTES, 480, 'budgets'),
  runMoney: money(),
  prices: z.array(price).max(200).default([]).register(settingMeta, { section: 'budgets', control: 'prices' }),
  language: z
    .enum(['system', 'en', 'zh-CN'])
    .default('system')
    .register(settingMeta, { section: 'appearance', control: 'choice' }),
  theme: z
    .enum(['system', 'light', 'dark'])
    .default('system')
    .register(settingMeta, { section: 'appearance', control: 'choice' }),
})

export type Settings = z.output<typeof settingsSchema>

export function sizeLimits({ mostMembers, mostTasks }: Settings): SizeLimits {
  return { members: mostMembers, tasks: mostTasks }
}
