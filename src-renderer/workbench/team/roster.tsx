// Who is in a team, and who leads it. Each change is saved at once.
import { Crown, UserMinus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import { Button } from '../../components/button.tsx'
import { CommandButton } from '../../components/command-controls.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import type { Command } from '../../state/commands.ts'
import { updateRecord } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { MemberPicker } from './member-picker.tsx'
import { memberHref } from './members-tab.tsx'

export function Roster({ team, roster }: { team: Stored<'team'>; roster: Stored<'member'>[] }): ReactNode {
  const { t } = useText()
  const [picked, pick] = useState<string>()
  const adding = useAction(async (id: string) => {
    await updateRecord('team', team, { members: [...team.members, id], ...(roster.length === 0 && { lead: id }) })
    pick(undefined)
  })
  return (
    <>
      <ul className="empty:hidden">
        {roster.map((member) => (
          <Place key={member.id} team={team} member={member} />
        ))}
      </ul>
      {!roster.some(({ id }) => id === team.lead) && (
        <p className="flex gap-1.5 text-small text-muted">
          <StatusIcon status="unknown" className="mt-px" />
          {t(roster.length > 0 ? 'teams.lead.none' : 'teams.team.empty')}
        </p>
      )}
      <div className="flex items-center justify-between gap-2">
        <MemberPicker
          label={t('teams.team.pick')}
          value={picked}
          onPick={pick}
          only={({ id }) => !team.members.includes(id)}
          className="grow"
        />
        <Button disabled={!picked} busy={adding.busy} onClick={() => picked && adding.start(picked)}>
          {t('teams.add.confirm')}
        </Button>
      </div>
      <Problems refusal={adding.refusal} />
    </>
  )
}

function Place({ team, member }: { team: Stored<'team'>; member: Stored<'member'> }): ReactNode {
  const { t } = useText()
  const { id, name } = member
  const isLead = id === team.lead
  const promotion: Command = {
    id: `promote ${team.id} ${id}`,
    label: t('teams.lead.make', { name }),
    icon: Crown,
    perform: () => updateRecord('team', team, { lead: id }),
  }
  const warning = {
    question: t('teams.lead.question', { name, team: team.name }),
    consequence: t('teams.lead.consequence'),
    answer: t('teams.lead.remove'),
  }
  const removal: Command = {
    id: `remove ${team.id} ${id}`,
    label: t('teams.team.remove', { name }),
    icon: UserMinus,
    confirmation: isLead ? warning : undefined,
    perform: () =>
      updateRecord('team', team, {
        members: team.members.filter((other) => other !== id),
        ...(isLead && { lead: undefined }),
      }),
  }
  return (
    <li className="flex h-8 items-center gap-2">
      <a href={memberHref(member)} title={member.profile} className="truncate font-medium hover:underline">
        {name}
      </a>
      <span className="grow truncate text-small text-muted">
        {joinFacts(member.role, member.permission === 'read-only' && t('teams.permission.read-only'))}
      </span>
      {isLead ? (
        <span className="flex shrink-0 items-center gap-1 rounded-full bg-hover px-2 py-0.5 text-small font-medium">
          <Crown aria-hidden />
          {t('teams.lead.mark')}
        </span>
      ) : (
        <CommandButton isIconOnly command={promotion} />
      )}
      <CommandButton isIconOnly command={removal} />
    </li>
  )
}
