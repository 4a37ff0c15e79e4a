// The scopes that an entry can have, by name.
import type { ReactNode } from 'react'
import { type Scope, scopeKey } from '#shared/workbench/library.ts'
import { ChoiceField } from '../../components/fields.tsx'
import { useRecords } from '../../state/records.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { lastSegment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

export interface Scopes {
  all: Scope[]
  nameOf: (scope: Scope) => string
  /** Of a lasting member. */
  memberName: (id: string) => string | undefined
}

export function useScopes(): Scopes {
  const { t } = useText()
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const members = useRecords('member').value
  const rooms = useRecords('room').value
  return {
    all: [
      { kind: 'global' },
      ...workspaces.map(({ path }) => ({ kind: 'workspace' as const, id: path })),
      ...(rooms ?? []).filter(({ isArchived }) => !isArchived).map(({ id }) => ({ kind: 'room' as const, id })),
      ...(members ?? []).filter(({ isRetired }) => !isRetired).map(({ id }) => ({ kind: 'member' as const, id })),
    ],
    nameOf(scope) {
      if (scope.kind === 'global') return t('library.scope.global')
      const known = scope.kind === 'room' ? rooms : members
      const own = known ? (known.find(({ id }) => id === scope.id)?.name ?? t('library.scope.gone')) : '…'
      const name = scope.kind === 'workspace' ? lastSegment(scope.id) : own
      return t('library.scope.named', { kind: t(`library.scope.${scope.kind}`), name })
    },
    memberName: (id) => members?.find((member) => member.id === id)?.name,
  }
}

export function ScopeChoice({ value, onChange }: { value: Scope; onChange: (scope: Scope) => void }): ReactNode {
  const { t } = useText()
  const { all, nameOf } = useScopes()
  const byKey = new Map([...all, value].map((scope) => [scopeKey(scope), scope]))
  return (
    <ChoiceField
      label={t('library.field.scope')}
      value={scopeKey(value)}
      options={[...byKey].map(([key, scope]) => [key, nameOf(scope)])}
      onChange={(key) => onChange(byKey.get(key) ?? value)}
    />
  )
}
