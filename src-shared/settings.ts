// One schema gives validation, defaults and the Settings screen. A new setting is a field here and its two labels.
import * as z from 'zod'
import { MOST_TASKS_EVER, PLAN_LIMITS, type SizeLimits } from './plan/plan.ts'

export interface SettingMeta {
  section: 'dsh' | 'work' | 'appearance'
  control: 'text' | 'number' | 'choice' | 'route'
}

export const settingMeta = z.registry<SettingMeta>()

const text = z.string().trim().max(4096)
const route = z.object({ provider: text.optional(), model: text.optional(), effort: text.optional() })
const count = (most: number, usual: number): z.ZodDefault<z.ZodInt> =>
  z.int().min(1).max(most).default(usual).register(settingMeta, { section: 'work', control: 'number' })

export const settingsSchema = z.object({
  /** Empty: `DSH_HOME`, or DSH's own default. */
  dshHome: text.default('').register(settingMeta, { section: 'dsh', control: 'text' }),
  /** The `dsh` program or its `lib/bin.js`. Empty: found on PATH. */
  dshProgram: text.default('').register(settingMeta, { section: 'dsh', control: 'text' }),
  /** Empty: DSH's default. */
  defaultRoute: route.default({}).register(settingMeta, { section: 'dsh', control: 'route' }),
  membersAtOnce: count(128, PLAN_LIMITS.members),
  checksAtOnce: count(64, 8),
  checkMinutes: count(24 * 60, 10),
  mostMembers: count(128, PLAN_LIMITS.members),
  mostTasks: count(MOST_TASKS_EVER, PLAN_LIMITS.tasks),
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
