// A person's own members are theirs: the captain is told of them, and plans with them as they are.
import { message } from '#shared/i18n/message.ts'
import type { Member, Plan } from '#shared/plan/plan.ts'
import { mayWrite } from '#shared/plan/staffing.ts'
import type { CharteredTeam } from '#shared/run/charter.ts'
import { differing } from '#shared/run/contract-change.ts'
import type { RevisionVerdict } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { identityOf } from '#shared/workbench/teams.ts'
import { bullets } from './prose.ts'

/** In a run that started from a team, every name is, so nobody can be added either. */
function isFixed(run: Run, name: string): boolean {
  return run.charter?.team !== undefined || identityOf(run, name) !== undefined
}

/** Adds a fault for each such member whom the captain has added, changed or dropped. */
export function withoutTampering(run: Run, before: Plan, verdict: RevisionVerdict): RevisionVerdict {
  const names = before.members.map(({ name }) => name)
  const everyone = new Set([...names, ...verdict.plan.members.map(({ name }) => name)])
  const faults = [...everyone].flatMap((name) => {
    const [was, is] = [before, verdict.plan].map(({ members }) => members.find((member) => member.name === name))
    const isSame = was && is && differing(was, is, Object.keys({ ...was, ...is }) as (keyof Member)[]).length === 0
    if (isSame || !isFixed(run, name)) return []
    return { path: ['members'], message: message(`teams.problem.${was ? 'fixed' : 'outsider'}`, { name, names }) }
  })
  return { ...verdict, faults: [...faults, ...verdict.faults] }
}

/** What the captain cannot change, it need not pay to read. */
export function outlineOf(run: Run, member: Member): Member {
  return isFixed(run, member.name) ? { ...member, instructions: undefined } : member
}

export function describeTeam(
  members: readonly Member[],
  { name: team, purpose, lead, profiles }: CharteredTeam,
): string {
  const profileOf = new Map(Object.entries(profiles))
  const lines = members.map((member) => {
    const { name, role } = member
    const facts = [role, name === lead && 'you', !mayWrite(member) && 'cannot change files'].filter(Boolean)
    return [`${name} (${facts.join(', ')})`, profileOf.get(name)].filter(Boolean).join(': ')
  })
  return `${[team, purpose].filter(Boolean).join(': ')}\n${bullets(lines)}`
}
