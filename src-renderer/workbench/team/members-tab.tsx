import { Archive, ArchiveRestore, UserRound } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import { CommandButton } from '../../components/command-controls.tsx'
import { Disclosure } from '../../components/disclosure.tsx'
import { Banner, EmptyState } from '../../components/layout.tsx'
import { SideLink, SideList } from '../../components/screen-frame.tsx'
import type { Command } from '../../state/commands.ts'
import { hrefOf } from '../../state/location.ts'
import { updateRecord } from '../../state/records.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { BriefingPreview } from '../library/briefing-preview.tsx'
import { useWorkspaceChoice } from '../library/workspace-choice.tsx'
import { MemberForm } from './member-form.tsx'
import { MemberHistory } from './member-history.tsx'

export interface TabProps {
  members: Stored<'member'>[]
  teams: Stored<'team'>[]
  /** The button that adds one. */
  add: ReactNode
}

export function memberHref({ id }: Stored<'member'>): string {
  return hrefOf({ screen: 'team', path: ['members', id] })
}

export function MembersTab({ members, teams, add, chosen }: TabProps & { chosen?: string }): ReactNode {
  const { t } = useText()
  const { active = [], retired = [] } = Object.groupBy(members, ({ isRetired }) => (isRetired ? 'retired' : 'active'))
  const member = members.find(({ id }) => id === chosen) ?? active[0] ?? retired[0]
  if (!member) {
    return (
      <EmptyState icon={UserRound} title={t('teams.member.none')} hint={t('teams.member.noneHint')}>
        {add}
      </EmptyState>
    )
  }
  return (
    <div className="flex min-h-0 grow max-md:flex-col">
      <SideList label={t('teams.tabs.members')}>
        <MemberLinks members={active} current={member} />
        {retired.length > 0 && (
          <Disclosure
            key={String(member.isRetired)}
            startsOpen={member.isRetired}
            summary={
              <span className="pl-2 text-small text-muted">
                {joinFacts(t('teams.member.retired'), String(retired.length))}
              </span>
            }
          >
            <MemberLinks members={retired} current={member} />
          </Disclosure>
        )}
      </SideList>
      <MemberPage key={member.id} member={member} teams={teams.filter((team) => team.members.includes(member.id))} />
    </div>
  )
}

function MemberLinks({ members, current }: { members: Stored<'member'>[]; current: Stored<'member'> }): ReactNode {
  const { t } = useText()
  return (
    <ul className="space-y-0.5">
      {members.map((member) => (
        <li key={member.id}>
          <SideLink href={memberHref(member)} isOpen={member === current}>
            <span className="block truncate font-medium">{member.name}</span>
            <span className="block truncate text-small text-muted">
              {joinFacts(
                member.role,
                member.permission === 'read-only' && t('teams.permission.read-only'),
                member.model,
              )}
            </span>
          </SideLink>
        </li>
      ))}
    </ul>
  )
}

function MemberPage({ member, teams }: { member: Stored<'member'>; teams: Stored<'team'>[] }): ReactNode {
  const { t } = useText()
  const { id, name, isRetired } = member
  const led = teams.filter(({ lead }) => lead === id).map((team) => team.name)
  const consequences = [
    t('teams.retire.consequence'),
    ...(led.length > 0 ? [t('teams.retire.leads', { name, teams: led })] : []),
  ]
  const retirement: Command = {
    id: `retire ${id}`,
    label: t(isRetired ? 'teams.retire.undo' : 'teams.retire.label'),
    icon: isRetired ? ArchiveRestore : Archive,
    confirmation: isRetired
      ? undefined
      : {
          question: t('teams.retire.question', { name }),
          consequence: consequences.join('\n'),
          answer: t('teams.retire.label'),
        },
    perform: () => updateRecord('member', member, { isRetired: !isRetired }),
  }
  const places = teams.map((team) =>
    t(team.lead === id ? 'teams.member.leads' : 'teams.member.isIn', { team: team.name }),
  )
  return (
    <section aria-label={name} className="relative min-w-0 grow overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-4 p-4 lg:px-8">
        <header className="flex items-start justify-between gap-4">
          <div className="min-w-0">
            <h2 className="text-title font-semibold">{name}</h2>
            {!isRetired && (
              <a href={hrefOf({ screen: 'team', path: ['teams'] })} className="text-muted hover:underline">
                {joinFacts(...places) || t('teams.member.noTeam')}
              </a>
            )}
          </div>
          <CommandButton command={retirement} look={isRetired ? 'plain' : 'quiet'} />
        </header>
        {isRetired && (
          <Banner status="dropped" title={t('teams.member.retired')}>
            {t('teams.retire.state')}
          </Banner>
        )}
        <MemberForm member={member} />
        <Disclosure summary={<span className="font-medium">{t('library.preview.title')}</span>}>
          <Briefing member={id} />
        </Disclosure>
        <MemberHistory member={id} />
      </div>
    </section>
  )
}

function Briefing({ member }: { member: string }): ReactNode {
  const [workspace, choice] = useWorkspaceChoice()
  return (
    <div className="space-y-3 pt-2">
      {choice}
      {workspace && <BriefingPreview workspace={workspace} member={member} />}
    </div>
  )
}
