// Which provider, model and effort a member runs on.
import type { Catalogue, CatalogueModel, Route } from '../dsh.ts'
import { message } from '../i18n/message.ts'
import { type PlanFault, suggestion } from './fault.ts'

/** The member's own choice comes first, then the default in Settings, then DSH's. */
export function resolveRoute(member: Partial<Route>, settings: Partial<Route>, catalogue: Catalogue): Route {
  return refine(refine(catalogue.default, settings, catalogue), member, catalogue)
}

const isSpeltAs =
  (typed?: string) =>
  (listed: string): boolean =>
    listed.toLowerCase() === typed?.toLowerCase()

export function listingOf(route: Route, { models }: Catalogue): CatalogueModel | undefined {
  return models.find(({ provider, model }) => provider === route.provider && model === route.model)
}

/** Lays a choice over a route. What the choice leaves open is inherited where it still fits. */
export function refine(inherited: Route, choice: Partial<Route>, catalogue: Catalogue): Route {
  const offers = catalogue.models.filter(
    ({ provider, model }) =>
      (!choice.provider || isSpeltAs(choice.provider)(provider)) && (!choice.model || isSpeltAs(choice.model)(model)),
  )
  const offer =
    offers.find(({ provider, model }) => provider === inherited.provider && model === inherited.model) ??
    offers.find(({ provider }) => provider === inherited.provider) ??
    offers[0]
  const chosen = choice.provider || choice.model ? offer : undefined
  const provider = chosen?.provider ?? (choice.provider || inherited.provider)
  const model = chosen?.model ?? (choice.model || inherited.model)
  // An effort that was meant for another model would fail the first request.
  const isSameModel = provider === inherited.provider && model === inherited.model
  const suits = isSameModel || chosen?.efforts.includes(inherited.effort ?? '')
  const effort = choice.effort || (suits ? inherited.effort : undefined)
  return {
    provider,
    model,
    effort: listingOf({ provider, model }, catalogue)?.efforts.find(isSpeltAs(effort)) ?? effort,
  }
}

/** DSH's catalogue is advisory, so a model that it does not list passes when its provider is named. */
export function routeFault(choice: Partial<Route>, catalogue: Catalogue): PlanFault | undefined {
  const unknown = (key: keyof Route, known: string[]): PlanFault | undefined => {
    const name = choice[key]
    if (!name || known.includes(name)) return undefined
    return {
      path: [key],
      message: message(`plan.unknown.${key}`, { name, hint: suggestion(name, [...new Set(known)]) }),
    }
  }
  if (catalogue.models.length === 0) return undefined
  const all = (key: 'provider' | 'model'): string[] => catalogue.models.map((model) => model[key])
  const listed = listingOf(resolveRoute(choice, {}, catalogue), catalogue)
  if (!listed) return choice.provider ? unknown('provider', all('provider')) : unknown('model', all('model'))
  // Without a model of its own, the member may yet run on the default in Settings.
  return unknown('effort', choice.model ? listed.efforts : catalogue.models.flatMap((model) => model.efforts))
}
