// How hard a task looks from its contract alone, and which of the user's routes may take it.
import { type Message, message } from '../i18n/message.ts'
import type { Contract, Member, TaskKind } from '../plan/plan.ts'
import type { Settings } from '../settings.ts'
import { type ComplexityRoute, type Tier, TIERS } from './schema.ts'

const STEPS_BY_KIND: Record<TaskKind, number> = {
  approval: 0,
  verification: 0,
  work: 1,
  implementation: 1,
  review: 1,
  requirements: 2,
  repair: 2,
  integration: 2,
  plan: 2,
}

/** Each that a contract reaches puts it a tier higher. */
const SIGNS = [
  { sign: 'text', least: 2000, measure: (task: Contract) => `${task.description ?? ''}${task.objective ?? ''}`.length },
  { sign: 'criteria', least: 5, measure: (task: Contract) => task.acceptance.length },
  { sign: 'scopes', least: 4, measure: (task: Contract) => task.inScope.length },
  { sign: 'dependencies', least: 3, measure: (task: Contract) => task.dependsOn.length },
] as const

interface Complexity {
  tier: Tier
  reasons: Message[]
}

export function complexityOf(task: Contract, { role }: Pick<Member, 'role'>): Complexity {
  // Every other task depends on how good the plan is.
  if (role === 'captain') return { tier: 'T3', reasons: [message('models.why.captain')] }
  const signs = SIGNS.filter(({ least, measure }) => measure(task) >= least)
  const steps = STEPS_BY_KIND[task.kind]
  return {
    tier: tierAt(steps + signs.length),
    reasons: [
      message('models.why.kind', { kind: message(`models.kind.${task.kind}`), tier: tierAt(steps) }),
      ...signs.map(({ sign, measure }) => message(`models.why.sign.${sign}`, { amount: measure(task) })),
    ],
  }
}

const tierAt = (steps: number): Tier => TIERS[steps] ?? 'T3'
const reaches = (tier: Tier, least: Tier): boolean => TIERS.indexOf(tier) >= TIERS.indexOf(least)

export function allowsPaid(tier: Tier, { paidFrom }: Settings): boolean {
  return paidFrom !== 'never' && reaches(tier, paidFrom)
}

/** In the user's order. */
export function routesForTier(tier: Tier, settings: Settings): ComplexityRoute[] {
  return settings.complexityRoutes.filter(
    ({ upTo, paid }) => reaches(upTo, tier) && (!paid || allowsPaid(tier, settings)),
  )
}
