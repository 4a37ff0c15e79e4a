import type { ReactNode } from 'react'
import { asItem } from '#shared/plan/fields.ts'
import { changedTerms } from '#shared/run/contract-change.ts'
import type { Task } from '#shared/run/run.ts'
import { FieldChanges } from '../captain/field-changes.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { Section } from '../components/layout.tsx'
import { formatMoment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** Each revision that the member was told of, newest first, with what it took out and put in. */
export function ContractHistory({ task }: { task: Task }): ReactNode {
  const text = useText()
  if (task.history.length === 0) return null
  const revisions = task.history.map(({ until, contract }, index) => {
    const after = task.history[index + 1]?.contract ?? task
    return (
      <Disclosure
        key={index}
        startsOpen={after === task}
        summary={text.t('ui.contract.revised', { time: formatMoment(text, until) })}
      >
        <FieldChanges
          keys={changedTerms(contract, after)}
          before={asItem(contract)}
          after={asItem(after)}
          labelOf={(term) => text.t(`ui.contract.${term}`)}
        />
      </Disclosure>
    )
  })
  return <Section title={text.t('ui.contract.history')}>{revisions.toReversed()}</Section>
}
