import type { ReactNode } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import { useRecords } from '../../state/records.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

interface MemberPickerProps {
  label: string
  /** A member's id. */
  value?: string
  onPick: (id: string) => void
  /** Narrows who is on offer. */
  only?: (member: Stored<'member'>) => boolean
  className?: string
}

/** One of the lasting members. One who has retired is shown only while it is the `value`. */
export function MemberPicker({ label, value, onPick, only, className }: MemberPickerProps): ReactNode {
  const { t } = useText()
  const everyone = useRecords('member').value
  if (everyone?.every(({ id, isRetired }) => isRetired && id !== value)) {
    return (
      <a href="#/team" className="link">
        {t('teams.picker.nobody')}
      </a>
    )
  }
  const offered = everyone?.filter((member) => member.id === value || (!member.isRetired && (only?.(member) ?? true)))
  return (
    <select
      aria-label={label}
      value={value ?? ''}
      onChange={(event) => onPick(event.target.value)}
      className={`field max-w-full min-w-40 truncate ${className ?? ''}`}
    >
      <option value="" disabled>
        {t('teams.picker.choose')}
      </option>
      {offered?.map(({ id, name, role, isRetired }) => (
        <option key={id} value={id} disabled={isRetired}>
          {joinFacts(name, isRetired ? t('teams.member.retired') : role)}
        </option>
      ))}
    </select>
  )
}
