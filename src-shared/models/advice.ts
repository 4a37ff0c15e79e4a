// What a person who writes rules is told about them.
import type { Catalogue, Route } from '../dsh.ts'
import { type Message, message } from '../i18n/message.ts'
import { refine, resolveRoute } from '../plan/route.ts'
import type { Settings } from '../settings.ts'
import { chooseRoute, type RouteChoice } from './choose.ts'
import { matchesGlob } from './glob.ts'
import { faultOf } from './preflight.ts'
import { namesModel, ruleFor, setsNothing } from './rules.ts'
import type { ModelRule } from './schema.ts'

/** While DSH is away. A route's blank model then stands for DSH's default. */
export const NO_CATALOGUE: Catalogue = { models: [], default: { provider: '', model: '' } }

/** What DSH does not offer of a rule's or a complexity route's choice. */
export function routeFlags(choice: Partial<Route>, settings: Settings, catalogue: Catalogue): Message[] {
  const route = refine(resolveRoute({}, settings.defaultRoute, catalogue), choice, catalogue)
  // An effort alone may be meant for whichever model the plan names.
  const isOffered = !namesModel(choice) && catalogue.models.some(({ efforts }) => efforts.includes(choice.effort ?? ''))
  const fault = setsNothing(choice) || isOffered ? undefined : faultOf(route, catalogue)
  return fault ? [message('models.flag.fault', { cause: fault.cause, hint: fault.hint })] : []
}

/** For each rule, why it will not do what it seems to. */
export function ruleFlags(settings: Settings, catalogue: Catalogue): Message[][] {
  const rules = settings.modelRules
  return rules.map((rule, index) => {
    if (!rule.enabled) return []
    const hider = rules.slice(0, index).findIndex((earlier) => hides(earlier, rule))
    if (hider >= 0) return [message('models.flag.hidden', { number: hider + 1 })]
    return setsNothing(rule) ? [message('models.flag.empty')] : routeFlags(rule, settings, catalogue)
  })
}

/** True only where it is certain. A `?` takes one character, so it cannot stand for a `*`. */
function hides(earlier: ModelRule, { match }: ModelRule): boolean {
  const isComparable = earlier.match === match || !(earlier.match.includes('?') && match.includes('*'))
  return earlier.enabled && isComparable && matchesGlob(earlier.match, match)
}

export interface Trial extends RouteChoice {
  /** The number of the rule that fits. */
  rule?: number
}

/** What a member would run on if the plan set nothing on it. */
export function tryName(name: string, role: string, settings: Settings, catalogue: Catalogue): Trial {
  const matched = ruleFor([name, role], settings)
  const { route, reasons } = chooseRoute({ member: { name, role, keepContext: false }, settings, catalogue })
  if (!matched) reasons.unshift(message(settings.useModelRules ? 'models.try.noRule' : 'models.try.off'))
  if (settings.complexityRoutes.length > 0 && !namesModel(matched?.rule ?? {})) {
    reasons.push(message('models.try.complexity'))
  }
  return { rule: matched?.number, route, reasons }
}
