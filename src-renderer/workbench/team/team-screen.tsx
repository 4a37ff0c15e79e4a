import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'
import { MembersTab } from './members-tab.tsx'
import { NewMemberDialog, NewTeamDialog } from './new-dialogs.tsx'
import { TeamTabs } from './team-tabs.tsx'
import { TeamsTab } from './teams-tab.tsx'

/** `path` is `teams`, or `members` and one's id. */
export default function TeamScreen({ path: [first, id] }: { path: string[] }): ReactNode {
  const { t } = useText()
  const [members, teams] = [useRecords('member'), useRecords('team')]
  const [isAdding, setAdding] = useState(false)
  const tab = first === 'teams' ? 'teams' : 'members'
  const NewDialog = tab === 'teams' ? NewTeamDialog : NewMemberDialog
  const isEmpty = (tab === 'teams' ? teams : members).value?.length === 0
  const add = (
    <Button look={isEmpty ? 'primary' : 'plain'} icon={Plus} onClick={() => setAdding(true)}>
      {t(`teams.add.${tab}`)}
    </Button>
  )
  const all = members.value && teams.value && { members: members.value, teams: teams.value, add }
  return (
    <div className="flex h-full flex-col">
      <TeamTabs current={tab}>{!isEmpty && add}</TeamTabs>
      <Problems refusal={members.refusal ?? teams.refusal} />
      {all && (tab === 'teams' ? <TeamsTab {...all} /> : <MembersTab {...all} chosen={id} />)}
      {isAdding && <NewDialog onClose={() => setAdding(false)} />}
    </div>
  )
}
