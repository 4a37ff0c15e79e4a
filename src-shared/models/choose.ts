// The route that a member runs on, and why. Model and effort each come from the first layer that sets them.
import type { Catalogue, DshName, Route } from '../dsh.ts'
import { type Message, message } from '../i18n/message.ts'
import type { Contract, Member } from '../plan/plan.ts'
import { listingOf, refine } from '../plan/route.ts'
import type { Settings } from '../settings.ts'
import { allowsPaid, complexityOf, routesForTier } from './complexity.ts'
import { namesModel, ruleFor, setsNothing, type RuleSettings } from './rules.ts'

export interface RouteRequest {
  member: Member
  /** Without it, complexity routes are passed over. */
  task?: Contract
  settings: Settings
  catalogue: Catalogue
  usesFallback?: boolean
  /** The routes of the authors of what it reviews. */
  authors?: Route[]
}

export interface RouteChoice {
  route: Route
  reasons: Message[]
}

/** One of the places where a route can be set. */
export interface Layer {
  kind: 'member' | 'fallback' | 'rule' | 'complexity' | 'settings' | 'dsh'
  name: Message
  choice: Partial<Route>
}

export interface RouteTrace {
  route: Route
  modelFrom: Layer
  effortFrom: Layer
  /** What else bore on the choice. */
  notes: Message[]
}

export function chooseRoute(request: RouteRequest): RouteChoice {
  const { route, modelFrom, effortFrom, notes } = traceRoute(request)
  const sources =
    route.effort && effortFrom === modelFrom
      ? [message('models.why.both', { source: modelFrom.name })]
      : [
          message('models.why.model', { source: modelFrom.name }),
          ...(route.effort ? [message('models.why.effort', { source: effortFrom.name })] : []),
        ]
  return { route, reasons: [...sources, ...notes] }
}

export function traceRoute(request: RouteRequest): RouteTrace {
  const { catalogue } = request
  const { layers, notes } = layersOf(request)
  const dsh = layer('dsh', catalogue.default)
  const route = layers.reduceRight((inherited, { choice }) => refine(inherited, choice, catalogue), catalogue.default)
  const modelFrom = layers.find(({ choice }) => namesModel(choice)) ?? dsh
  const effortFrom = layers.find(({ choice }) => choice.effort) ?? dsh
  // A template gives efforts without knowing the model, and one that does not reason has none to set.
  if (route.effort && effortFrom !== modelFrom && listingOf(route, catalogue)?.efforts.length === 0) {
    const note = message('models.why.noEfforts', { model: route.model, effort: route.effort })
    return { route: { ...route, effort: undefined }, modelFrom, effortFrom, notes: [...notes, note] }
  }
  return { route, modelFrom, effortFrom, notes }
}

function layer(kind: Layer['kind'], choice: Partial<Route>, params?: Message['params']): Layer {
  return { kind, choice, name: message(`models.source.${kind}`, params) }
}

interface Layers {
  /** Strongest first. */
  layers: Layer[]
  notes: Message[]
}

function layersOf(request: RouteRequest): Layers {
  const { member, settings, usesFallback } = request
  const layers = [usesFallback && member.fallback ? layer('fallback', member.fallback) : layer('member', member)]
  const notes: Message[] = []
  const matched = ruleFor([member.name, member.role], settings)
  if (matched) {
    const params = { number: matched.number, match: matched.rule.match }
    layers.push(layer('rule', matched.rule, params))
    if (setsNothing(matched.rule)) notes.push(message('models.why.emptyRule', params))
  }
  const byComplexity = layers.some(({ choice }) => namesModel(choice)) ? NO_LAYERS : complexityLayers(request)
  return {
    layers: [...layers, ...byComplexity.layers, layer('settings', settings.defaultRoute)],
    notes: [...notes, ...byComplexity.notes],
  }
}

const NO_LAYERS: Layers = { layers: [], notes: [] }

function complexityLayers({ member, task, settings, authors = [] }: RouteRequest): Layers {
  if (!task || settings.complexityRoutes.length === 0) return NO_LAYERS
  const { tier, reasons } = complexityOf(task, member)
  const offers = routesForTier(tier, settings)
  // By model alone: another provider of the same model has the same blind spots.
  const fresh = offers.find(({ model }) =>
    authors.every((author) => author.model.toLowerCase() !== model.toLowerCase()),
  )
  const chosen = fresh ?? offers[0]
  const notes = [
    ...reasons,
    message(allowsPaid(tier, settings) ? 'models.why.anyPrice' : 'models.why.freeOnly', { tier }),
  ]
  if (!chosen) return { layers: [], notes: [...notes, message('models.why.noRoute', { tier })] }
  if (authors.length > 0) notes.push(message(fresh ? 'models.why.otherThanAuthor' : 'models.why.sameAsAuthor'))
  return { layers: [layer('complexity', chosen, { number: settings.complexityRoutes.indexOf(chosen) + 1 })], notes }
}

/** For an agent that DSH starts by itself, which only rules can move. Absent when it stays as it is. */
export function routeForSubagent(
  label: string,
  current: Route,
  settings: RuleSettings,
  catalogue: Catalogue,
): Route | undefined {
  const rule = ruleFor([label], settings)?.rule
  if (!rule || setsNothing(rule)) return undefined
  const route = refine(current, rule, catalogue)
  const hasMoved = route.provider !== current.provider || route.model !== current.model
  // The parent's effort was chosen for the parent's model.
  return hasMoved ? { ...route, effort: rule.effort || undefined } : route
}

/** The demo's DSH has none of the user's models. */
export function settingsOn(dsh: DshName, settings: Settings): Settings {
  return dsh === 'demo' ? { ...settings, defaultRoute: {}, modelRules: [], complexityRoutes: [] } : settings
}
