// A team as a run takes it on: as it is at that moment.
import { message } from '#shared/i18n/message.ts'
import { checkPlan, type PlanRules } from '#shared/plan/check.ts'
import { suggestion } from '#shared/plan/fault.ts'
import type { Member } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import type { CharteredTeam } from '#shared/run/charter.ts'
import { asPlanMember, rosterOf } from '#shared/workbench/teams.ts'
import type { Records } from '../../store/records.ts'

interface Enlisted {
  team: CharteredTeam
  members: Member[]
  identities: Record<string, string>
}

/** `wanted` is the team's id, or its name in any case. */
export function enlist(records: Records, wanted: string, rules: PlanRules): Enlisted {
  const teams = records.all('team')
  const team = records.find('team', wanted) ?? teams.find(({ name }) => isSameName(name, wanted.trim()))
  if (!team) {
    const names = teams.map(({ name }) => name)
    const hint = names.length > 0 ? suggestion(wanted, names) : message('teams.problem.noTeams')
    throw new Refusal('input', message('teams.problem.unknown', { name: wanted, hint }))
  }
  const roster = rosterOf(team, records.all('member'))
  if (roster.length === 0) throw new Refusal('input', message('teams.problem.nobody', { name: team.name }))

  // The captain could mend none of these.
  const { plan, faults } = checkPlan({ members: roster.map(asPlanMember) }, rules)
  const problems = faults
    .filter(({ path }) => path[0] === 'members')
    .map(({ path, message: cause }) =>
      message('teams.problem.unfit', { name: (roster[Number(path[1])] ?? team).name, cause }),
    )
  if (problems.length > 0) throw new Refusal('input', problems)

  const lead = roster.find(({ id }) => id === team.lead)?.name
  const profiles = roster.filter(({ profile }) => profile).map((one) => [one.name, one.profile] as const)
  return {
    team: { id: team.id, name: team.name, purpose: team.purpose, lead, profiles: Object.fromEntries(profiles) },
    members: plan.members,
    identities: Object.fromEntries(roster.map((one) => [one.name, one.id])),
  }
}
