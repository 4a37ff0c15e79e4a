// From the text of a template file to a template, or to its faults with their lines.
import { message } from '#shared/i18n/message.ts'
import { CATALOGUES, type Language } from '#shared/i18n/translate.ts'
import { checkPlan } from '#shared/plan/check.ts'
import { type PlanFault, type PlanPath, suggestion } from '#shared/plan/fault.ts'
import { readYaml } from '#shared/plan/parse.ts'
import { MOST_TASKS_EVER, type Plan } from '#shared/plan/plan.ts'
import { KNOWN_KEYS } from '#shared/plan/schema.ts'
import { Refusal } from '#shared/problem.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import { TIERS } from '#shared/run/charter.ts'
import { type Extras, extrasSchema, faultsOf } from './schema.ts'

export interface Template extends Extras {
  name: string
  plan: Plan
}

/** The limits in Settings apply to what is left once a tier has been chosen. */
const ANY_SIZE = { members: MOST_TASKS_EVER, tasks: MOST_TASKS_EVER }

/** What a template may leave open: the goal, and the terms of a contract. */
export function isBlank({ path, message: { key } }: PlanFault): boolean {
  return key === 'plan.contractNeeds' ? path.at(-1) !== 'reviews' : key === 'plan.missing' && path[0] === 'goal'
}

/** Throws a `Refusal` that lists every fault. */
export function parseTemplate(name: string, text: string, language: Language): Template {
  const written = readYaml(text)
  const value = inLanguage(written.value, language)
  if (!isTable(value)) throw new Refusal('input', message('plan.notAPlan'))
  const asPlan = Object.fromEntries(KNOWN_KEYS.plan.map((key) => [key, value[key]]))
  const { plan, faults: inPlan } = checkPlan(asPlan, { limits: ANY_SIZE })
  const { data: extras, error } = extrasSchema.safeParse(value)
  const faults = [
    ...inPlan.filter((fault) => !isBlank(fault)),
    ...(extras ? unknownNames(extras, plan) : error.issues.flatMap(faultsOf)),
  ]
  if (!extras || faults.length > 0) throw new Refusal('input', written.locate(faults))
  return { ...extras, name, plan, about: extras.about || plan.goal || undefined }
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Any value may be given once for each language, as `{ en: …, zh-CN: … }`. */
function inLanguage(whole: unknown, language: Language): unknown {
  const choose = (_key: string, value: unknown): unknown => {
    const keys = isTable(value) ? Object.keys(value) : []
    if (!isTable(value) || keys.length === 0 || !keys.every((key) => key in CATALOGUES)) return value
    return value[language] ?? Object.values(value)[0]
  }
  return JSON.parse(JSON.stringify(whole, choose))
}

function unknownNames({ tiers, profiles, standIns, artifactRules = [], phases }: Extras, plan: Plan): PlanFault[] {
  const known = {
    tier: TIERS,
    role: [...new Set(plan.members.map(({ role }) => role))],
    task: plan.tasks.map(({ id }) => id),
    artifact: plan.tasks.flatMap(({ artifacts = [] }) => artifacts),
    phase: phases ?? [],
  }
  const refer = (what: keyof typeof known, names: readonly string[] | undefined, ...path: PlanPath): PlanFault[] =>
    (names ?? [])
      .filter((name) => !known[what].some((one) => isSameName(one, name)))
      .map((name) => ({
        path,
        message: message(`templates.unknown.${what}`, { name, hint: suggestion(name, known[what]) }),
      }))
  return [
    ...tiers.flatMap(([name]) => refer('tier', [name], 'tiers', name)),
    ...Object.entries({ tiers, profiles }).flatMap(([key, variants]) =>
      variants.flatMap(([name, { roles, skip }]) => [
        ...refer('role', roles, key, name, 'roles'),
        ...refer('task', skip, key, name, 'skip'),
      ]),
    ),
    ...standIns.flatMap(([role, others]) => refer('role', [role, ...others], 'standIns', role)),
    ...artifactRules.flatMap(({ name }, index) => refer('artifact', [name], 'artifactRules', index, 'name')),
    ...plan.tasks.flatMap(({ phase }, index) =>
      phases && phase ? refer('phase', [phase], 'tasks', index, 'phase') : [],
    ),
  ]
}

/** Of one of a template's tables, whatever the case of the name. */
export function entryOf<Value>(table: readonly [string, Value][], name: string | undefined): Value | undefined {
  return table.find(([key]) => name !== undefined && isSameName(key, name))?.[1]
}
