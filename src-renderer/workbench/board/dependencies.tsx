// What a card waits for and what waits for it. A change here is saved at once.
import { Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { CardDetail, CardRow } from '#shared/api/board.ts'
import { IconButton } from '../../components/button.tsx'
import { SearchField } from '../../components/fields.tsx'
import { Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { hrefOf } from '../../state/location.ts'
import { updateRecord } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { useText } from '../../text/use-text.ts'
import { StageBadge } from './card-tile.tsx'
import { cardLocation } from './places.ts'
import { useBoard, useToday } from './use-board.ts'

const OFFERED = 6

export function Dependencies({ detail, isFixed }: { detail: CardDetail; isFixed: boolean }): ReactNode {
  const { t } = useText()
  const { card, dependencies, dependents } = detail
  const [query, setQuery] = useState('')
  const saving = useAction((dependsOn: string[]) => updateRecord('card', card, { dependsOn }).then(() => setQuery('')))
  return (
    <>
      {(dependencies.length > 0 || !isFixed) && (
        <Section title={t('board.field.dependsOn')}>
          {dependencies.map((row) => (
            <CardLine key={row.id} row={row}>
              {!isFixed && (
                <IconButton
                  icon={X}
                  label={t('board.dependency.remove', { title: row.title })}
                  onClick={() => saving.start(card.dependsOn.filter((id) => id !== row.id))}
                />
              )}
            </CardLine>
          ))}
          {!isFixed && (
            <div className="*:w-full">
              <SearchField label={t('board.dependency.find')} value={query} onText={setQuery} />
            </div>
          )}
          {query.trim() && (
            <Offers
              query={query}
              except={[card.id, ...card.dependsOn]}
              onAdd={(id) => saving.start([...card.dependsOn, id])}
            />
          )}
          <Problems refusal={saving.refusal} />
        </Section>
      )}
      {dependents.length > 0 && (
        <Section title={t('board.dependency.dependents')}>
          {dependents.map((row) => (
            <CardLine key={row.id} row={row} />
          ))}
        </Section>
      )}
    </>
  )
}

function Offers({ query, except, onAdd }: { query: string; except: string[]; onAdd: (id: string) => void }): ReactNode {
  const { t } = useText()
  const { value } = useBoard('listCards', { query, today: useToday(), most: OFFERED + except.length })
  const found = Object.values(value?.columns ?? {}).flatMap(({ rows }) => rows.filter(({ id }) => !except.includes(id)))
  if (value && found.length === 0) return <p className="text-small text-muted">{t('board.noMatch')}</p>
  return found.slice(0, OFFERED).map((row) => (
    <button
      key={row.id}
      type="button"
      aria-label={t('board.dependency.add', { title: row.title })}
      onClick={() => onAdd(row.id)}
      className="flex h-7 w-full items-center gap-1.5 rounded-md px-1.5 text-left hover:bg-hover"
    >
      <Plus aria-hidden className="text-muted" />
      <span className="truncate">{row.title}</span>
    </button>
  ))
}

function CardLine({ row, children }: { row: CardRow; children?: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-7 items-center gap-2">
      <a href={hrefOf(cardLocation(row))} className="link mr-auto truncate">
        {row.title}
      </a>
      <span className="flex shrink-0 text-small">
        <StageBadge {...row} />
      </span>
      {children}
    </div>
  )
}
