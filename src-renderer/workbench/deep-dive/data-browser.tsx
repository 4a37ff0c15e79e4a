// The database's rows as they are stored. They hold still while a person reads, and a turn of the page reads afresh.
import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { type Cell, DIVE_LIMITS, type TableName, TABLES } from '#shared/workbench/deep-dive.ts'
import { IconButton } from '../../components/button.tsx'
import { Disclosure } from '../../components/disclosure.tsx'
import { Section } from '../../components/layout.tsx'
import { Output } from '../../components/output.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { call } from '../../engine/connection.ts'
import { useReplica } from '../../state/use-replica.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

const SUMMARY_LENGTH = 200

export function DataBrowser(): ReactNode {
  const { t } = useText()
  const [place, setPlace] = useState<{ table: TableName; page: number }>({ table: 'runs', page: 0 })
  const { value, refusal } = useReplica(
    useMemo(() => ({ read: async () => ({ ...place, ...(await call('browseTable', place)) }) }), [place]),
  )
  const { table, page = 0, columns = [], rows = [], total = 0 } = value ?? {}
  const before = page * DIVE_LIMITS.page
  const turn = (by: number): void => setPlace({ table: place.table, page: page + by })
  return (
    <Section title={t('deepDive.storage.data')}>
      <div className="flex items-center gap-2">
        <select
          aria-label={t('deepDive.storage.table')}
          value={place.table}
          onChange={({ target }) => setPlace({ table: target.value as TableName, page: 0 })}
          className="field"
        >
          {TABLES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <output className="grow text-small text-muted">
          {value &&
            (total > 0
              ? t('deepDive.storage.range', { from: before + 1, to: before + rows.length, total })
              : t('deepDive.storage.noRows'))}
        </output>
        <IconButton
          icon={ChevronLeft}
          label={t('deepDive.storage.newer')}
          disabled={page === 0}
          onClick={() => turn(-1)}
        />
        <IconButton
          icon={ChevronRight}
          label={t('deepDive.storage.older')}
          disabled={before + rows.length >= total}
          onClick={() => turn(1)}
        />
      </div>
      <Problems refusal={refusal} />
      <ul key={`${table} ${page}`} aria-label={table} className="divide-y">
        {rows.map((cells, index) => (
          <li key={index}>
            <Row columns={columns} cells={cells} />
          </li>
        ))}
      </ul>
    </Section>
  )
}

function Row({ columns, cells }: { columns: string[]; cells: Cell[] }): ReactNode {
  const { t } = useText()
  const summary = (
    <>
      {cells.some(({ isBad }) => isBad) && <StatusIcon status="bad" label={t('deepDive.storage.bad')} />}
      <code className="min-w-0 grow truncate">
        {joinFacts(...cells.map(({ text }) => text.slice(0, SUMMARY_LENGTH)))}
      </code>
    </>
  )
  return (
    <Disclosure summary={summary}>
      <dl className="grid grid-cols-[6rem_minmax(0,1fr)] items-baseline rounded-md border bg-shade pl-2.5">
        {cells.map(({ text, length, isBad }, index) => (
          <div key={index} className="contents">
            <dt className="text-small text-muted">{columns[index]}</dt>
            <dd>
              <Output text={text} className="whitespace-pre-wrap wrap-anywhere" />
              <p className="px-2.5 pb-1 text-small text-muted empty:hidden">
                {joinFacts(
                  isBad && t('deepDive.storage.bad'),
                  length > text.length && t('deepDive.storage.cut', { shown: text.length, length }),
                )}
              </p>
            </dd>
          </div>
        ))}
      </dl>
    </Disclosure>
  )
}
