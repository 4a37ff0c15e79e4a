// A template, a goal and the person's choices give a plan, and the charter that it runs under.
import type { ApiInput } from '#shared/api/api.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { plannersBefore } from '#shared/plan/approval.ts'
import { checkPlan } from '#shared/plan/check.ts'
import { suggestion } from '#shared/plan/fault.ts'
import type { Plan } from '#shared/plan/plan.ts'
import { staff } from '#shared/plan/staffing.ts'
import { Refusal } from '#shared/problem.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import type { Charter } from '#shared/run/charter.ts'
import { type Settings, sizeLimits } from '#shared/settings.ts'
import type { Setup } from '#shared/setup.ts'
import type { TierAdvice } from '#shared/templates.ts'
import { documentsOnly, leaveOut, withRoles } from './narrow.ts'
import type { Variant } from './schema.ts'
import { entryOf, isBlank, type Template } from './template.ts'
import { adviseTier, type CodeSize } from './tiers.ts'

type Choice = Omit<ApiInput<'previewTemplate'>, 'template' | 'workspace'>

interface Circumstances {
  settings: Settings
  say: (text: Message) => string
  setup?: Setup
  size?: CodeSize
}

export interface Filled {
  plan: Plan
  /** The plan is sound but for these, which the captain fills. */
  hasBlanks: boolean
  isAlwaysDocuments: boolean
  charter: Charter
  advice?: TierAdvice
}

/** Throws a `Refusal` if the choices do not fit the template. */
export function fill(template: Template, choice: Choice, { settings, say, setup, size }: Circumstances): Filled {
  const advice = adviseTier(template, choice.goal, size)
  const tier = choice.tier ?? advice?.tier
  const ofTier = variantOf(template, 'tier', tier)
  const ofProfile = variantOf(template, 'profile', choice.profile)
  const isAlwaysDocuments = [ofProfile, ofTier, template].some((one) => one.artifactsOnly)
  const artifactsOnly = isAlwaysDocuments || (choice.artifactsOnly ?? settings.artifactsOnly)
  // A team that the person asked for is not cut down by a tier.
  const { roles, skip = [] } = [ofProfile, rosterIn(settings, template)].find((one) => one.roles ?? one.skip) ?? ofTier

  const whole = artifactsOnly ? documentsOnly(template.plan, say) : template.plan
  const kept = leaveOut(whole, ({ id }) => skip.some((other) => isSameName(id, other)))
  const wanted = roles ? withRoles(kept, roles, template.standIns) : kept
  const members = (artifactsOnly ? busyMembers(wanted) : wanted.members).map((member) => ({
    ...member,
    keepContext: member.keepContext || settings.keepContext,
  }))
  const { plan, faults } = checkPlan({ ...wanted, members, goal: choice.goal }, { limits: sizeLimits(settings), setup })
  const problems = faults
    .filter((fault) => !isBlank(fault))
    .map(({ message: cause }) => ({ message: message('templates.unsound', { name: template.name, cause }) }))
  if (problems.length > 0) throw new Refusal('input', problems)

  const overruled = advice && advice.tier !== tier ? [message('templates.why.chosen', { tier: advice.tier })] : []
  const charter: Charter = {
    template: template.name,
    profile: choice.profile,
    tier,
    reasons: advice && [...overruled, ...advice.reasons],
    phases: phasesLeft(template, plan),
    artifactRules: template.artifactRules,
    quota: ofProfile.quota ?? ofTier.quota ?? template.quota,
    artifactsOnly,
  }
  return { plan, charter, advice, isAlwaysDocuments, hasBlanks: faults.some(({ path }) => path[0] === 'tasks') }
}

function variantOf(template: Template, kind: 'tier' | 'profile', name: string | undefined): Variant {
  if (name === undefined) return {}
  const table = template[`${kind}s`]
  const found = entryOf(table, name)
  if (found) return found
  if (table.length === 0) throw new Refusal('input', message(`templates.without.${kind}`, { name: template.name }))
  const hint = suggestion(
    name,
    table.map(([key]) => key),
  )
  throw new Refusal('input', message(`templates.unknown.${kind}`, { name, hint }))
}

/** The setting stands in for the roles of a tier, so a template without tiers takes no notice of it. */
function rosterIn({ defaultRoles }: Settings, { tiers, plan }: Template): Variant {
  const typed = defaultRoles
    .normalize('NFKC')
    .toLowerCase()
    .split(/[,;、]/)
  const roles = typed.map((role) => role.trim()).filter(Boolean)
  if (tiers.length === 0 || roles.length === 0) return {}
  const known = [...new Set(plan.members.map(({ role }) => role))]
  const name = roles.find((role) => !known.includes(role))
  if (name)
    throw new Refusal('input', message('templates.unknown.defaultRole', { name, hint: suggestion(name, known) }))
  return { roles }
}

function busyMembers(plan: Plan): Plan['members'] {
  const busy = new Set([...staff(plan).candidates.values()].flat())
  return plan.members.filter(({ name }) => busy.has(name))
}

/** Those with a task, and those that a design will add its tasks to. */
function phasesLeft({ phases }: Template, { tasks }: Plan): string[] | undefined {
  const approvals = tasks.filter(({ id, kind }) => kind === 'approval' && plannersBefore(tasks, id).length > 0)
  return phases?.filter(
    (name, index) =>
      tasks.some(({ phase }) => phase === name) || approvals.some(({ phase }) => phase && phase === phases[index - 1]),
  )
}
