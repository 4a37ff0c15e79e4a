import type { ReactNode } from 'react'
import type { Contract } from '#shared/plan/plan.ts'
import { changedTerms } from '#shared/run/contract-change.ts'
import type { Task } from '#shared/run/run.ts'
import { Disclosure } from '../components/disclosure.tsx'
import { Section } from '../components/layout.tsx'
import { formatMoment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

type Term = ReturnType<typeof changedTerms>[number]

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
        <dl className="space-y-1.5 text-small">
          {changedTerms(contract, after).map((term) => (
            <TermChange key={term} term={term} before={contract} after={after} />
          ))}
        </dl>
      </Disclosure>
    )
  })
  return <Section title={text.t('ui.contract.history')}>{revisions.toReversed()}</Section>
}

function TermChange({ term, before, after }: { term: Term; before: Contract; after: Contract }): ReactNode {
  const { t } = useText()
  const linesOf = ({ [term]: value }: Contract): Set<string> =>
    new Set(typeof value === 'boolean' ? [t(value ? 'ui.common.yes' : 'ui.common.no')] : [value ?? []].flat())
  const [was, is] = [linesOf(before), linesOf(after)]
  return (
    <div>
      <dt className="text-muted">{t(`ui.contract.${term}`)}</dt>
      <dd className="whitespace-pre-wrap *:block *:px-1.5 *:py-px *:no-underline">
        {[...was.difference(is)].map((line) => (
          <del key={line} className="bg-bad-soft">
            − {line}
          </del>
        ))}
        {[...is.difference(was)].map((line) => (
          <ins key={line} className="bg-good-soft">
            + {line}
          </ins>
        ))}
      </dd>
    </div>
  )
}
