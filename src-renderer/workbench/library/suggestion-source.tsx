// Where a suggestion came from.
import type { ReactNode } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import type { AppLocation } from '../../state/location.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { useScopes } from './scopes.tsx'

export function placeOf({ source }: Stored<'suggestion'>): AppLocation {
  if (source.cycle) return { screen: 'cycles', path: [source.cycle] }
  return source.run ? { screen: 'run', run: source.run } : { screen: 'library' }
}

export function Suggester({ source: { member, run } }: Stored<'suggestion'>): ReactNode {
  const { t } = useText()
  const { memberName } = useScopes()
  const goal = useSnapshot(({ runs }) => runs.find(({ id }) => id === run)?.goal)
  const who = member
    ? t('library.suggestion.by', { member: memberName(member) ?? member })
    : t('library.suggestion.origin')
  return joinFacts(who, goal)
}
