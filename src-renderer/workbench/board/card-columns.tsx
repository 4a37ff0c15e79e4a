import { dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/element/adapter'
import { clsx } from 'clsx'
import { ArrowRight } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { CardRow } from '#shared/api/board.ts'
import { OWN_PROGRESS } from '#shared/workbench/board.ts'
import { type Card, type Column, COLUMNS } from '#shared/workbench/card-standing.ts'
import type { Here } from '#shared/workbench/todos.ts'
import { SearchField } from '../../components/fields.tsx'
import { Problems } from '../../components/problems.tsx'
import { Tick } from '../../components/tick.tsx'
import { invoke } from '../../state/commands.ts'
import { createRecord, updateRecord } from '../../state/records.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useText } from '../../text/use-text.ts'
import { CardTile } from './card-tile.tsx'
import { GroupHeading, PAGE, QuickAdd, ShowMore } from './list-parts.tsx'
import { useBoard } from './use-board.ts'

export function CardColumns({ doer, open, ...here }: Here & { doer: Card['doer']; open?: string }): ReactNode {
  const { t } = useText()
  const [query, setQuery] = useState('')
  const [needsMe, setNeedsMe] = useState(false)
  const [most, setMost] = useState(PAGE)
  const { value, refusal } = useBoard('listCards', { ...here, doer, query, needsMe, most })
  const onlyWorkspace = useSnapshot(({ workspaces }) => (workspaces.length === 1 ? workspaces[0]?.path : undefined))
  const add = async (text: string): Promise<void> => {
    const [title = '', ...rest] = text.trim().split('\n')
    await createRecord('card', {
      title,
      description: rest.join('\n'),
      doer,
      workspace: here.workspace ?? onlyWorkspace,
    })
    // Or the new card would be out of sight.
    setQuery('')
    setNeedsMe(false)
  }
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
        <SearchField label={t('board.search')} value={query} onText={setQuery} />
        <Tick checked={needsMe} onTick={setNeedsMe} title={t(`board.needsMeHint.${doer}`)}>
          {t('board.needsMe')}
        </Tick>
        <Problems refusal={refusal} />
      </div>
      <div className="flex min-h-0 grow gap-2 overflow-x-auto px-4 pb-4">
        {(doer === 'person' ? OWN_PROGRESS : COLUMNS).map((column) => {
          const page = value?.columns[column]
          return (
            <ColumnFrame key={column} column={column} total={page?.total}>
              {column === 'waiting' && <QuickAdd label={t('board.add')} place={doer} add={add} />}
              <ul className="space-y-1.5">
                {page?.rows.map((row) => (
                  <CardTile key={row.id} row={row} today={here.today} isOpen={row.id === open} />
                ))}
              </ul>
              {page?.total === 0 && (
                <p className="px-1 text-small text-muted">
                  {t(
                    query || needsMe
                      ? 'board.noMatch'
                      : column === 'needs'
                        ? 'board.empty.agents.needs'
                        : `board.empty.${doer}.${column}`,
                  )}
                </p>
              )}
              <ShowMore page={page} onMore={() => setMost(most * 2)} />
            </ColumnFrame>
          )
        })}
      </div>
    </>
  )
}

/** Only the person's own cards drag: the others go where their runs put them. */
function ColumnFrame({ column, total, children }: { column: Column; total?: number; children: ReactNode }): ReactNode {
  const { t } = useText()
  const frame = useRef<HTMLElement>(null)
  const [isOver, setOver] = useState(false)
  const title = t(`board.column.${column}`)
  useEffect(() => {
    if (!frame.current || column === 'needs') return undefined
    return dropTargetForElements({
      element: frame.current,
      onDragEnter: () => setOver(true),
      onDragLeave: () => setOver(false),
      onDrop({ source }) {
        setOver(false)
        const row = source.data.row as CardRow
        const perform = (): Promise<unknown> => updateRecord('card', row, { progress: column })
        invoke({ id: `move ${row.id}`, label: title, icon: ArrowRight, perform })
      },
    })
  }, [column, title])
  return (
    <section
      ref={frame}
      aria-label={title}
      className={clsx('flex min-w-44 flex-1 flex-col rounded-lg', isOver ? 'bg-hover' : 'bg-shade')}
    >
      <div className="px-3 pt-2.5 pb-1">
        <GroupHeading title={title} total={total} />
      </div>
      <div className="relative min-h-0 grow space-y-1.5 overflow-y-auto p-2 pt-1">{children}</div>
    </section>
  )
}
