// A template gives efforts without knowing the user's models, so they are wishes.
import type { Catalogue } from '#shared/dsh.ts'
import { traceRoute } from '#shared/models/choose.ts'
import { preflight } from '#shared/models/preflight.ts'
import type { Member, Plan } from '#shared/plan/plan.ts'
import { listingOf } from '#shared/plan/route.ts'
import type { Settings } from '#shared/settings.ts'

/** An effort stays if the member's model is known to offer it, and no model rule sets another. One given with a model always stays. */
export function fitEfforts(plan: Plan, settings: Settings, catalogue: Catalogue | undefined): Plan {
  // Complexity routes can give a member another model for each task.
  const refused = catalogue ? preflight(plan, settings, catalogue).filter(({ origin }) => origin === 'member') : []
  const fits = ({ effort = '', ...member }: Member): boolean => {
    if (!catalogue || refused.some((problem) => problem.member === member.name)) return false
    const { route, effortFrom } = traceRoute({ member, settings, catalogue })
    return effortFrom.kind !== 'rule' && (listingOf(route, catalogue)?.efforts.includes(effort) ?? false)
  }
  const members = plan.members.map((member) =>
    member.model || fits(member) ? member : { ...member, effort: undefined },
  )
  return { ...plan, members }
}
