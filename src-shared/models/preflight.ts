// Finds, without a model call, the routes of a plan that would fail their first request.
import type { Catalogue, Route } from '../dsh.ts'
import { type Message, message } from '../i18n/message.ts'
import { suggestion } from '../plan/fault.ts'
import type { Contract, Member, Plan } from '../plan/plan.ts'
import { listingOf } from '../plan/route.ts'
import { staff } from '../plan/staffing.ts'
import type { Settings } from '../settings.ts'
import { type Layer, type RouteTrace, traceRoute } from './choose.ts'
import { complexityOf } from './complexity.ts'

export interface PreflightProblem {
  member: string
  cause: Message
  fix: Message
  /** Where the fix is made. */
  origin: Layer['kind']
}

export function preflight(
  plan: Pick<Plan, 'members' | 'tasks'>,
  settings: Settings,
  catalogue: Catalogue,
): PreflightProblem[] {
  const { candidates } = staff(plan)
  const byName = new Map(plan.members.map((member) => [member.name, member]))
  const byId = new Map(plan.tasks.map((task) => [task.id, task]))
  const takersOf = (task: Contract): Member[] =>
    (candidates.get(task.id) ?? []).flatMap((name) => byName.get(name) ?? [])
  const problems = new Map<string, PreflightProblem>()
  // A large plan has thousands of pairs of task and member, and few that differ in what decides a route.
  const checked = new Map<string, Route>()

  const routesOf = (task: Contract, authors: Route[] = []): Route[] =>
    takersOf(task).map((member) => {
      const key = JSON.stringify([member.name, complexityOf(task, member).tier, authors.map(({ model }) => model)])
      const known = checked.get(key)
      if (known) return known
      const request = { member, task, settings, catalogue, authors }
      const usual = traceRoute(request)
      for (const trace of member.fallback ? [usual, traceRoute({ ...request, usesFallback: true })] : [usual]) {
        const problem = problemOf(member, trace, catalogue)
        if (problem) problems.set(JSON.stringify(problem), problem)
      }
      checked.set(key, usual.route)
      return usual.route
    })

  for (const task of plan.tasks.filter(({ kind }) => kind !== 'approval')) {
    const reviewed = task.reviews.flatMap((id) => byId.get(id) ?? [])
    // A review may send the work back, and a repair may count as harder than the work was.
    const possible = reviewed.flatMap((work) => [...routesOf(work), ...routesOf({ ...work, kind: 'repair' })])
    const authors = [...new Map(possible.map((route) => [route.model, route])).values()]
    routesOf(task, authors)
    for (const author of authors) routesOf(task, [author])
  }
  return [...problems.values()]
}

function problemOf(member: Member, trace: RouteTrace, catalogue: Catalogue): PreflightProblem | undefined {
  const { route, modelFrom, effortFrom } = trace
  const fault = faultOf(route, catalogue)
  if (!fault) return undefined
  const { kind, name, choice } = fault.field === 'effort' ? effortFrom : modelFrom
  // DSH's list is advisory: its own default passes, and so does a model that a plan names with its provider.
  const isVouchedFor = kind === 'dsh' || ((kind === 'member' || kind === 'fallback') && choice.provider)
  if (fault.field === 'model' ? isVouchedFor : fault.field === 'provider' && kind === 'dsh') return undefined
  const fix = message(`models.fix.${fault.field}`, { source: name, hint: fault.hint })
  return { member: member.name, cause: fault.cause, fix, origin: kind }
}

interface RouteFault {
  field: keyof Route
  cause: Message
  hint: Message
}

/** What DSH does not offer of a route. A DSH that lists no models is taken to offer anything. */
export function faultOf(route: Route, catalogue: Catalogue): RouteFault | undefined {
  const unknown = (field: keyof Route, known: string[]): RouteFault | undefined => {
    const name = route[field]
    if (!name || known.includes(name)) return undefined
    const cause = message(`models.fault.${field}`, { ...route, effort: route.effort ?? '' })
    return { field, cause, hint: suggestion(name, [...new Set(known)]) }
  }
  if (catalogue.models.length === 0) return undefined
  const providers = catalogue.models.map(({ provider }) => provider)
  const models = catalogue.models.filter(({ provider }) => provider === route.provider).map(({ model }) => model)
  return (
    unknown('provider', providers) ??
    unknown('model', models) ??
    unknown('effort', listingOf(route, catalogue)?.efforts ?? [])
  )
}
