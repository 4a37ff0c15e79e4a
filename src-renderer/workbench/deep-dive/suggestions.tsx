import { Lightbulb } from 'lucide-react'
import type { ReactNode } from 'react'
import { isPending, type Suggestion } from '#shared/workbench/library.ts'
import { Disclosure } from '../../components/disclosure.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { hrefOf } from '../../state/location.ts'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'
import { Figures, Rows, Unread, When } from './parts.tsx'

const STATUS = { pending: 'needs', adopted: 'good', rejected: 'dropped' } as const
type Fate = keyof typeof STATUS

function fateOf(suggestion: Suggestion): Fate {
  if (isPending(suggestion)) return 'pending'
  return suggestion.adoptedAt === undefined ? 'rejected' : 'adopted'
}

export function Suggestions(): ReactNode {
  const { t } = useText()
  const { value: suggestions, refusal } = useRecords('suggestion')
  if (!suggestions) return <Unread refusal={refusal} />
  return (
    <>
      <Figures
        figures={(Object.keys(STATUS) as Fate[]).map((fate) => [
          t(`deepDive.suggestions.${fate}`),
          suggestions.filter((one) => fateOf(one) === fate).length,
        ])}
      />
      {suggestions.length === 0 && (
        <EmptyState
          icon={Lightbulb}
          title={t('deepDive.suggestions.empty')}
          hint={t('deepDive.suggestions.emptyHint')}
        />
      )}
      <Rows items={suggestions.toReversed()} keyOf={({ id }) => id}>
        {(suggestion) => {
          const { entry, reason, source, updatedAt } = suggestion
          const fate = fateOf(suggestion)
          const summary = (
            <>
              <StatusIcon status={STATUS[fate]} label={t(`deepDive.suggestions.${fate}`)} />
              <span className="min-w-0 truncate font-medium">{entry.title}</span>
              <When at={updatedAt} />
            </>
          )
          return (
            <Disclosure summary={summary}>
              <div className="space-y-1 pl-5 whitespace-pre-wrap">
                <p>{entry.text}</p>
                {reason && <p className="text-muted">{reason}</p>}
                <p className="flex gap-4 text-small">
                  {fate === 'pending' && (
                    <a href={hrefOf({ screen: 'inbox' })} className="link">
                      {t('deepDive.suggestions.decide')}
                    </a>
                  )}
                  {source.run && (
                    <a href={hrefOf({ screen: 'run', run: source.run })} className="link">
                      {t('deepDive.suggestions.source')}
                    </a>
                  )}
                </p>
              </div>
            </Disclosure>
          )
        }}
      </Rows>
    </>
  )
}
