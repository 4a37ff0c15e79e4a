// A person's own members are theirs: the captain is told of them, and plans with them as they are.
import { message } from '#shared/i18n/message.ts'
import type { PlanFault } from '#shared/plan/fault.ts'
import type { Member, Plan } from '#shared/plan/plan.ts'
import { mayWrite } from '#shared/plan/staffing.ts'
import { CAPTAIN } from '#shared/run/captain.ts'
import type { CharteredTeam } from '#shared/run/charter.ts'
import { differing } from '#shared/run/contract-change.ts'
import type { Run } from '#shared/run/run.ts'
import { identityOf } from '#shared/workbench/teams.ts'
import { bullets } from './prose.ts'

/** In a run that started from a team, every name is, so nobody can be added either. */
export function isFixed(run: Run, name: string): boolean {
  return run.charter?.team !== undefined || identityOf(run, name) !== undefined
}

export function tampering(run: Run, before: Plan, after: Plan): PlanFault[] {
  const names = before.members.map(({ name }) => name)
  return after.members.flatMap((member, index) => {
    const { name } = member
    const was = before.members.find((one) => one.name === name)
    const isSame = was && differing(was, member, Object.keys({ ...was, ...member }) as (keyof Member)[]).length === 0
    if (isSame || !isFixed(run, name)) return []
    return { path: ['members', index], message: message(`teams.problem.${was ? 'fixed' : 'outsider'}`, { name, names }) }
  })
}

/** What the captain cannot change, it need not pay to read. */
export function outlineOf(run: Run, member: Member): Member {
  return isFixed(run, member.name) ? { ...member, instructions: undefined } : member
}

export function describeTeam(members: readonly Member[], { name: team, purpose, profiles }: CharteredTeam): string {
  const profileOf = new Map(Object.entries(profiles))
  const lines = members.map((member) => {
    const { name, role } = member
    const facts = [role, name === CAPTAIN.name && 'you', !mayWrite(member) && 'cannot change files'].filter(Boolean)
    return [`${name} (${facts.join(', ')})`, profileOf.get(name)].filter(Boolean).join(': ')
  })
  return `${[team, purpose].filter(Boolean).join(': ')}\n${bullets(lines)}`
}
