// What must hold of members and teams, whoever changes them.
import { type Message, message } from '#shared/i18n/message.ts'
import { refuseIf } from '#shared/problem.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import { CAPTAIN } from '#shared/run/run.ts'
import { commandFault } from '#shared/workbench/prepare-command.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { ROOM_LIMITS } from '#shared/workbench/rooms.ts'
import { rosterOf } from '#shared/workbench/teams.ts'
import type { Records } from '../../store/records.ts'

export function guardTeams(records: Records): void {
  // Runs, cards and rooms name a member by its id for good.
  records.guard('member', (member) =>
    refuseIf(member ? memberFault(records, member) : message('teams.problem.retireInstead')),
  )
  records.guard('team', (team, before) => refuseIf(team && teamFault(records, team, before)))
  records.guard('team', (team, before) => (!team && before ? leaveInRooms(records, before) : undefined))
}

/** A team's members are in its rooms only through it, and disbanding it must not empty them. */
function leaveInRooms(records: Records, team: Stored<'team'>): void {
  const roster = rosterOf(team, records.all('member')).map(({ id }) => id)
  for (const { id, members, listener } of records.all('room').filter((room) => room.team === team.id)) {
    records.update('room', id, {
      team: undefined,
      members: [...new Set([...members, ...roster])].slice(0, ROOM_LIMITS.members),
      listener: listener === 'lead' ? 'nobody' : listener,
    })
  }
}

function namesake<One extends Stored<'member' | 'team'>>({ id, name }: One, all: One[]): One | undefined {
  return all.find((other) => other.id !== id && isSameName(other.name, name))
}

function memberFault(records: Records, member: Stored<'member'>): Message | undefined {
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(member.name)) return message('plan.oneLine', { key: 'name' })
  if (isSameName(member.name, CAPTAIN.name)) return message('teams.problem.reserved', { name: member.name })
  const other = namesake(member, records.all('member'))
  if (other) return message(`teams.problem.${other.isRetired ? 'retiredName' : 'memberName'}`, { name: other.name })
  return commandFault(member.prepare)
}

function teamFault(records: Records, team: Stored<'team'>, before?: Stored<'team'>): Message | undefined {
  const other = namesake(team, records.all('team'))
  if (other) return message('teams.problem.teamName', { name: other.name })
  for (const [index, id] of team.members.entries()) {
    const { name, isRetired } = records.get('member', id)
    if (team.members.indexOf(id) < index) return message('teams.problem.twice', { name })
    if (isRetired && !before?.members.includes(id)) return message('teams.problem.retired', { name })
  }
  return team.lead === undefined || team.members.includes(team.lead) ? undefined : message('teams.problem.leadOutside')
}
