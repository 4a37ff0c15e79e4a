import { type KeyboardEvent, type ReactNode, useState } from 'react'
import type { Member } from '#shared/plan/plan.ts'
import { Button } from '../components/button.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

interface MemberChoiceProps {
  members: Member[]
  onChoose: (member: string) => void
  onEscape: () => void
}

/** The second step of an answer that names a member. */
export function MemberChoice({ members, onChoose, onEscape }: MemberChoiceProps): ReactNode {
  const { t } = useText()
  const [chosen, setChosen] = useState<string>()
  const member = members.find(({ name }) => name === chosen) ?? members[0]
  if (!member) return <output className="block">{t('ui.gate.noStandIn')}</output>
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return
    event.preventDefault()
    onEscape()
  }
  return (
    <div className="flex flex-wrap items-center gap-2">
      <select
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- the person has just asked for this field
        autoFocus
        aria-label={t('ui.gate.standIn')}
        value={member.name}
        onChange={(event) => setChosen(event.target.value)}
        onKeyDown={onKeyDown}
        className="field max-w-full min-w-48"
      >
        {members.map(({ name, role, model }) => (
          <option key={name} value={name}>
            {joinFacts(name, role, model)}
          </option>
        ))}
      </select>
      <Button look="primary" onKeyDown={onKeyDown} onClick={() => onChoose(member.name)}>
        {t('ui.gate.giveRepair', { member: member.name })}
      </Button>
    </div>
  )
}
