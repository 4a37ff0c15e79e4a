// Which model rule holds for a name.
import type { Route } from '../dsh.ts'
import type { Settings } from '../settings.ts'
import { matchesGlob } from './glob.ts'
import type { ModelRule } from './schema.ts'

export type RuleSettings = Pick<Settings, 'useModelRules' | 'modelRules'>

interface MatchedRule {
  rule: ModelRule
  /** Its place in the list, from 1. */
  number: number
}

/** The first rule in force that fits any of the names, even if it sets nothing. A blank name fits none. */
export function ruleFor(names: string[], { useModelRules, modelRules }: RuleSettings): MatchedRule | undefined {
  if (!useModelRules) return undefined
  const index = modelRules.findIndex(
    ({ enabled, match }) => enabled && names.some((name) => name.trim() !== '' && matchesGlob(match, name)),
  )
  const rule = modelRules[index]
  return rule && { rule, number: index + 1 }
}

export function namesModel({ provider, model }: Partial<Route>): boolean {
  return Boolean(provider || model)
}

export function setsNothing(choice: Partial<Route>): boolean {
  return !namesModel(choice) && !choice.effort
}
