import type { ReactNode } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import { CodeList } from '../../components/code-list.tsx'
import { Fact } from '../../gates/facts.tsx'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'

/** A `Fact` for each of the lasting members with these ids who has a prepare command. */
export function OwnCommands({ members }: { members: readonly Stored['id'][] }): ReactNode {
  const { t } = useText()
  return useRecords('member')
    .value?.filter(({ id, prepare }) => prepare !== '' && members.includes(id))
    .map(({ id, name, prepare }) => (
      <Fact key={id} label={t('teams.prepare.of', { name })}>
        <CodeList items={[prepare]} />
      </Fact>
    ))
}
