import { SearchX } from 'lucide-react'
import { type ReactNode, useCallback, useState } from 'react'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { Tick } from '../components/tick.tsx'
import { call } from '../engine/connection.ts'
import { formatMoment, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { IndexStatus, SessionLink } from './session-link.tsx'
import { usePolled } from '../state/use-polled.ts'

export function HitList({ query }: { query: string }): ReactNode {
  const text = useText()
  const { t } = text
  const [proseOnly, setProseOnly] = useState(false)
  const { value: result, refusal } = usePolled(
    useCallback(() => call('searchSessions', { text: query, proseOnly }), [query, proseOnly]),
  )
  return (
    <>
      <div className="px-2.5 pb-1 text-small text-muted">
        <Tick checked={proseOnly} onTick={setProseOnly}>
          {t('sessions.proseOnly')}
        </Tick>
      </div>
      <Problems refusal={refusal} />
      {result && <IndexStatus {...result} />}
      {result?.hits.length === 0 && result.pending === 0 && (
        <EmptyState icon={SearchX} title={t('sessions.noHits')} hint={t('sessions.noHitsHint')} />
      )}
      <ul className="space-y-px">
        {result?.hits.map(({ session, position, title, kind, at, snippet, match: [start, end] }) => (
          <li key={`${session} ${position}`} className="[contain-intrinsic-size:auto_5rem] [content-visibility:auto]">
            <SessionLink
              session={session}
              position={position}
              title={title}
              facts={joinFacts(t(`sessions.kind.${kind}`), formatMoment(text, at))}
            >
              <span className="line-clamp-2 text-small wrap-anywhere">
                {snippet.slice(0, start)}
                <mark className="rounded-xs bg-needs-line/60 text-ink">{snippet.slice(start, end)}</mark>
                {snippet.slice(end)}
              </span>
            </SessionLink>
          </li>
        ))}
      </ul>
      {result?.hasMore && <p className="p-2.5 text-small text-muted">{t('sessions.moreHits')}</p>}
    </>
  )
}
