// Gives the roles of a template to a team's members.
import { freeName } from '#shared/plan/edits.ts'
import type { Contract, Member, Plan } from '#shared/plan/plan.ts'
import { changesFiles, mayWrite, suitedMembers } from '#shared/plan/staffing.ts'

const ANY_WORK = { kind: 'work', inScope: [] } satisfies Partial<Contract>

/**
 * Each of the template's members gives way to one of the team with its role. Those who build, and are left, give way to
 * any others who build. The rest stay. The whole team joins, since a design may add work for them.
 */
export function cast(plan: Plan, team: readonly Member[]): Plan {
  const takers = new Map<string, Member>()
  const hasRole = (seat: Member, member: Member): boolean =>
    seat.role === member.role && (mayWrite(member) || !changesFiles(ANY_WORK, seat))
  const bothBuild = (...both: Member[]): boolean => both.every((one) => changesFiles(ANY_WORK, one))
  for (const fits of [hasRole, bothBuild]) {
    for (const seat of plan.members.filter(({ name }) => !takers.has(name))) {
      const taker = team.find((member) => ![...takers.values()].includes(member) && fits(seat, member))
      if (taker) takers.set(seat.name, taker)
    }
  }

  const members = [...team]
  for (const seat of plan.members.filter(({ name }) => !takers.has(name))) {
    const taken = members.map(({ name }) => name)
    const guest = { ...seat, name: freeName(seat.name, taken) }
    takers.set(seat.name, guest)
    members.push(guest)
  }

  const assign = (task: Contract): Contract => {
    if (task.member === undefined && task.role === undefined) return task
    const seats = suitedMembers(task, plan.members).flatMap((name) => takers.get(name) ?? [])
    const inRole = members.filter(({ role }) => role === task.role)
    // Several who share a role share its tasks.
    const staysOpen = task.member === undefined && inRole.length > 1 && inRole.every((one) => seats.includes(one))
    return staysOpen ? task : { ...task, member: seats[0]?.name, role: undefined }
  }
  return { ...plan, members, tasks: plan.tasks.map(assign) }
}
