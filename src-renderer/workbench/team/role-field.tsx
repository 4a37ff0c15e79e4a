import { type ReactNode, useId } from 'react'
import { LineField } from '../../components/fields.tsx'
import { call } from '../../engine/connection.ts'
import { useReplica } from '../../state/use-replica.ts'
import { useText } from '../../text/use-text.ts'

const ROLES = { read: (): Promise<string[]> => call('listRoles', {}) }

export function RoleField(editing: { value: string; onText: (text: string) => void }): ReactNode {
  const { t } = useText()
  const list = useId()
  const roles = useReplica(ROLES).value
  return (
    <>
      <datalist id={list}>
        {roles?.map((role) => (
          <option key={role}>{role}</option>
        ))}
      </datalist>
      <LineField label={t('teams.member.role')} hint={t('teams.member.roleHint')} list={list} {...editing} />
    </>
  )
}
