import { Command as Menu } from 'cmdk'
import { Copy, SearchX } from 'lucide-react'
import pLimit from 'p-limit'
import { type ReactNode, useMemo, useState } from 'react'
import type { CodeHit } from '#shared/code.ts'
import { createLoader } from '../changes/loader.ts'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { invoke } from '../state/commands.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** One at a time, so that of what is typed during a search only the last is searched for. */
const useSearch = createLoader(pLimit(1), async ({ query }: { query: string }, workspace: string) =>
  query ? call('searchCode', { workspace, query }) : undefined,
)

export function Hits({ workspace, query }: { workspace: string; query: string }): ReactNode {
  const { t } = useText()
  const { value, refusal } = useSearch(
    useMemo(() => ({ query }), [query]),
    workspace,
  )
  const [copied, setCopied] = useState<{ place: string; query: string }>()
  const copy = (place: string): void => {
    const perform = (): Promise<void> => navigator.clipboard.writeText(place).then(() => setCopied({ place, query }))
    invoke({ id: `copy ${place}`, label: place, icon: Copy, perform })
  }
  const result = query ? value : undefined
  const { hits = [], total = 0 } = result ?? {}
  const advice =
    total > hits.length ? t('code.moreHits', { shown: hits.length, total }) : total > 0 && t('code.enterCopies')
  return (
    <>
      <Menu.List label={t('code.results')} hidden={total === 0} className="scroll-py-8 overflow-y-auto p-1.5">
        {hits.map((hit) => (
          <Hit key={`${hit.path}:${hit.line}`} hit={hit} onChoose={copy} />
        ))}
      </Menu.List>
      {query && refusal && (
        <div className="p-3.5">
          <Problems refusal={refusal} />
        </div>
      )}
      {result?.total === 0 && <EmptyState icon={SearchX} title={t('code.noHits')} hint={t('code.noHitsHint')} />}
      {query && !refusal && (
        <output className="shrink-0 truncate border-t px-3.5 py-2 text-small text-muted">
          {result
            ? joinFacts(
                t('code.asOf', { commit: result.commit.slice(0, 7) }),
                copied?.query === query ? t('code.copied', { place: copied.place }) : advice,
              )
            : t('code.searching')}
        </output>
      )}
    </>
  )
}

function Hit({ hit, onChoose }: { hit: CodeHit; onChoose: (place: string) => void }): ReactNode {
  const { path, line, snippet, match } = hit
  const place = `${path}:${line}`
  return (
    <Menu.Item
      value={place}
      title={place}
      onSelect={() => onChoose(place)}
      className="cursor-pointer rounded-md px-2 py-1.5 aria-selected:bg-hover"
    >
      <span className="flex">
        <span className="truncate font-medium">{path}</span>
        <span className="text-muted">:{line}</span>
      </span>
      <code className="block truncate text-muted">
        {snippet.slice(0, match[0])}
        <mark className="bg-transparent font-semibold text-ink">{snippet.slice(...match)}</mark>
        {snippet.slice(match[1])}
      </code>
    </Menu.Item>
  )
}
