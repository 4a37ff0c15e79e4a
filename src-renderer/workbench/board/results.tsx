import { FilePen, FileText } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { ResultRow } from '#shared/api/board.ts'
import { SearchField } from '../../components/fields.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { type AppLocation, hrefOf } from '../../state/location.ts'
import { formatMoment, joinFacts, lastSegment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { PAGE, ShowMore } from './list-parts.tsx'
import { useBoard } from './use-board.ts'

export function Results({ workspace }: { workspace?: string }): ReactNode {
  const { t } = useText()
  const [query, setQuery] = useState('')
  const [most, setMost] = useState(2 * PAGE)
  const { value, refusal } = useBoard('listResults', { workspace, query, most })
  return (
    <div className="relative min-h-0 grow space-y-3 overflow-y-auto px-4 py-3">
      <SearchField label={t('board.results.search')} value={query} onText={setQuery} />
      <Problems refusal={refusal} />
      {value?.total === 0 && (
        <EmptyState
          icon={FileText}
          title={t('board.results.none')}
          hint={t(query ? 'board.noMatch' : 'board.results.hint')}
        />
      )}
      <ul className="divide-y">
        {value?.rows.map((row) => (
          <ResultLine key={`${row.run} ${row.handIn ?? row.name}`} row={row} />
        ))}
      </ul>
      <ShowMore page={value} onMore={() => setMost(most * 2)} />
    </div>
  )
}

function ResultLine({ row }: { row: ResultRow }): ReactNode {
  const text = useText()
  const { t, language } = text
  const { run, task, name, handIn, isDraft } = row
  const Icon = isDraft ? FilePen : FileText
  const place: AppLocation = handIn
    ? { screen: 'run', run, panel: { kind: 'task', task, tab: 'checks' } }
    : { screen: 'run', run, view: { tab: 'artifacts', task: name } }
  const length = t('board.results.length', { length: row.length.toLocaleString(language) })
  return (
    <li data-result>
      <a href={hrefOf(place)} className="flex gap-2 rounded-md px-2 py-2 hover:bg-shade">
        <Icon aria-hidden className="mt-0.75 text-muted" />
        <span className="min-w-0 grow *:block *:truncate">
          <span className="font-medium">{name}</span>
          <span className="text-small text-muted">
            {joinFacts(
              handIn ? t('board.results.long') : undefined,
              row.goal !== name && row.goal,
              lastSegment(row.workspace),
              row.member,
              isDraft && t('captain.artifacts.draft'),
            )}
          </span>
        </span>
        <span className="shrink-0 text-small text-muted">{joinFacts(length, formatMoment(text, row.at))}</span>
      </a>
    </li>
  )
}
