import { SearchX } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { daysAgo, type SearchHit, type SearchResult, type WorkHit } from '#shared/sessions.ts'
import { Button } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import type { AppLocation } from '../state/location.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { formatMoment, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { changesIndex, IndexStatus } from './index-status.tsx'
import { type Filters, SearchFilters } from './search-filters.tsx'
import { SessionLink } from './session-link.tsx'

/** More would push the conversations out of sight. */
const FIRST_WORK_HITS = 3

const WRITING_EVENTS = new Set<RunEvent['type']>([
  'run.staged',
  'plan.revised',
  'task.added',
  'task.amended',
  'hand-in.received',
  'artifact.written',
])

const changesWork = (change: Change): boolean =>
  change.type === 'run' && change.events.some(({ type }) => WRITING_EVENTS.has(type))

function searchQuery(text: string, { scope, folder, days }: Filters): Query<SearchResult> {
  return {
    read: () =>
      call('searchSessions', { text, scope, folder: folder || undefined, since: days ? daysAgo(days) : undefined }),
    apply: (held, change) => (changesIndex(change) || changesWork(change) ? 'stale' : held),
  }
}

interface HitListProps {
  query: string
  filters: Filters
  onFilter: (filters: Filters) => void
}

export function HitList({ query, filters, onFilter }: HitListProps): ReactNode {
  const { t } = useText()
  const [unfolded, setUnfolded] = useState<string>()
  const { value: result, refusal } = useReplica(useMemo(() => searchQuery(query, filters), [query, filters]))
  const { hits = [], work = [], folders = [] } = result ?? {}
  const isFolded = hits.length > 0 && work.length > FIRST_WORK_HITS && unfolded !== query
  return (
    <>
      <SearchFilters filters={filters} folders={folders} onFilter={onFilter} />
      <Problems refusal={refusal} />
      {result && <IndexStatus {...result} />}
      {hits.length + work.length === 0 && result?.pending === 0 && (
        <EmptyState icon={SearchX} title={t('sessions.noHits')} hint={t('sessions.noHitsHint')} />
      )}
      <Hits label={t('sessions.work')} hits={isFolded ? work.slice(0, FIRST_WORK_HITS) : work} />
      {isFolded && (
        <Button className="mx-2.5 my-1" onClick={() => setUnfolded(query)}>
          {t('sessions.allWork', { count: work.length })}
        </Button>
      )}
      <Hits label={t('sessions.scope.conversations')} hits={hits} />
      {result?.hasMore && <p className="p-2.5 text-small text-muted">{t('sessions.moreHits')}</p>}
    </>
  )
}

function Hits({ label, hits }: { label: string; hits: (SearchHit | WorkHit)[] }): ReactNode {
  if (hits.length === 0) return null
  return (
    <>
      <h2 className="px-2.5 pt-2 pb-0.5 text-small font-medium text-muted">{label}</h2>
      <ul aria-label={label} className="space-y-px">
        {hits.map((hit, index) => (
          <Hit key={'session' in hit ? `${hit.session} ${hit.position}` : index} hit={hit} />
        ))}
      </ul>
    </>
  )
}

function Hit({ hit }: { hit: SearchHit | WorkHit }): ReactNode {
  const text = useText()
  const { title, kind, at, snippet } = hit
  const [start, end] = hit.match
  const facts = joinFacts(text.t(`sessions.kind.${kind}`), formatMoment(text, at), 'goal' in hit && hit.goal)
  return (
    <li className="[contain-intrinsic-size:auto_5rem] [content-visibility:auto]">
      <SessionLink to={locationOf(hit)} title={title} facts={facts}>
        <span className="line-clamp-2 text-small wrap-anywhere">
          {snippet.slice(0, start)}
          <mark className="rounded-xs bg-needs-line/60 text-ink">{snippet.slice(start, end)}</mark>
          {snippet.slice(end)}
        </span>
      </SessionLink>
    </li>
  )
}

function locationOf(hit: SearchHit | WorkHit): AppLocation {
  if ('session' in hit) return { screen: 'sessions', session: hit.session, position: hit.position }
  const { run, task, artifact, kind } = hit
  if (artifact) return { screen: 'run', run, view: { tab: 'artifacts', task: artifact } }
  return { screen: 'run', run, panel: { kind: 'task', task, tab: kind === 'task' ? 'contract' : 'checks' } }
}
