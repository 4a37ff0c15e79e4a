// Every session of the user's DSH: a list or a search, beside the one that is open.
import { clsx } from 'clsx'
import { MessagesSquare } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { LONGEST_QUERY } from '#shared/sessions.ts'
import { EmptyState } from '../components/layout.tsx'
import { useText } from '../text/use-text.ts'
import { walkList } from './arrow-keys.ts'
import { HitList } from './hit-list.tsx'
import { type Filters, NO_FILTERS } from './search-filters.tsx'
import { SessionTree } from './session-tree.tsx'
import { SessionView } from './session-view.tsx'

export default function SessionsScreen({ session, position }: { session?: string; position?: number }): ReactNode {
  const { t } = useText()
  const [query, setQuery] = useState('')
  const [filters, setFilters] = useState<Filters>(NO_FILTERS)
  return (
    <div className="flex h-full">
      {/* oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the keys of the controls in it */}
      <search
        onKeyDown={walkList}
        className={clsx('flex w-full shrink-0 flex-col lg:w-88 lg:border-r', session && 'max-lg:hidden')}
      >
        <div className="space-y-2 p-4 pb-2">
          <h1 className="text-title font-semibold">{t('sessions.title')}</h1>
          <input
            type="search"
            aria-label={t('sessions.search')}
            placeholder={t('sessions.search')}
            maxLength={LONGEST_QUERY}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
            className="field w-full"
          />
        </div>
        <div className="min-h-0 grow overflow-y-auto p-1.5 pt-0">
          {query.trim() ? <HitList query={query} filters={filters} onFilter={setFilters} /> : <SessionTree />}
        </div>
      </search>
      {session ? (
        <SessionView key={session} session={session} position={position} />
      ) : (
        <div className="m-auto max-lg:hidden">
          <EmptyState icon={MessagesSquare} title={t('sessions.choose')} hint={t('sessions.chooseHint')} />
        </div>
      )}
    </div>
  )
}
