import { Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '../../components/layout.tsx'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'
import type { TabProps } from './members-tab.tsx'
import { TeamCard } from './team-card.tsx'

export function TeamsTab({ members, teams, add }: TabProps): ReactNode {
  const { t } = useText()
  const rooms = useRecords('room').value ?? []
  if (teams.length === 0) {
    return (
      <EmptyState icon={Users} title={t('teams.team.none')} hint={t('teams.team.noneHint')}>
        {add}
      </EmptyState>
    )
  }
  return (
    <div className="relative grid grid-cols-[repeat(auto-fill,minmax(min(24rem,100%),1fr))] items-start gap-4 overflow-y-auto p-4">
      {teams.map((team) => (
        <TeamCard key={team.id} team={team} everyone={members} rooms={rooms.filter((room) => room.team === team.id)} />
      ))}
    </div>
  )
}
