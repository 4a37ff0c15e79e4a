import type { ReactNode } from 'react'
import { SEARCH_SCOPES, type SearchScope } from '#shared/sessions.ts'
import { lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

const PERIODS = [1, 7, 30]
const SELECT = 'field field-sizing-content w-auto max-w-full grow truncate px-1 text-small'

export interface Filters {
  scope: SearchScope
  /** Empty or 0: any. */
  folder: string
  days: number
}

export const NO_FILTERS: Filters = { scope: 'everything', folder: '', days: 0 }

interface SearchFiltersProps {
  filters: Filters
  folders: string[]
  onFilter: (filters: Filters) => void
}

export function SearchFilters({ filters, folders, onFilter }: SearchFiltersProps): ReactNode {
  const { t } = useText()
  const byName = Map.groupBy(new Set([...folders, filters.folder].filter(Boolean)), lastSegment)
  return (
    <div className="flex flex-wrap gap-1.5 px-2.5 pt-0.5 pb-2">
      <select
        aria-label={t('sessions.scope.label')}
        value={filters.scope}
        onChange={({ target }) => onFilter({ ...filters, scope: target.value as SearchScope })}
        className={SELECT}
      >
        {SEARCH_SCOPES.map((scope) => (
          <option key={scope} value={scope}>
            {t(`sessions.scope.${scope}`)}
          </option>
        ))}
      </select>
      <select
        aria-label={t('sessions.folder')}
        value={filters.folder}
        onChange={({ target }) => onFilter({ ...filters, folder: target.value })}
        className={SELECT}
      >
        <option value="">{t('sessions.anyFolder')}</option>
        {[...byName].flatMap(([name, namesakes]) =>
          namesakes.map((folder) => (
            <option key={folder} value={folder}>
              {namesakes.length > 1 ? folder : name}
            </option>
          )),
        )}
      </select>
      <select
        aria-label={t('sessions.time')}
        value={filters.days}
        onChange={({ target }) => onFilter({ ...filters, days: Number(target.value) })}
        className={SELECT}
      >
        <option value={0}>{t('sessions.anyTime')}</option>
        {PERIODS.map((count) => (
          <option key={count} value={count}>
            {t('sessions.days', { count })}
          </option>
        ))}
      </select>
    </div>
  )
}
