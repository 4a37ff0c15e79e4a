import { draggable } from '@atlaskit/pragmatic-drag-and-drop/element/adapter'
import { clsx } from 'clsx'
import { ArrowDown, ArrowUp, ChevronsUp, Link2 } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import type { CardRow } from '#shared/api/board.ts'
import type { Standing } from '#shared/workbench/card-standing.ts'
import { type Status, STATUS_COLOUR, StatusIcon } from '../../components/status-icon.tsx'
import { hrefOf } from '../../state/location.ts'
import { useText } from '../../text/use-text.ts'
import { Due } from './list-parts.tsx'
import { cardLocation } from './places.ts'

const PRIORITY_ICONS = { urgent: ChevronsUp, high: ArrowUp, normal: undefined, low: ArrowDown }
const COLUMN_STATUS = { waiting: 'idle', doing: 'active', needs: 'needs', done: 'good' } as const

export function StageBadge({ stage, column }: Standing): ReactNode {
  const { t } = useText()
  const isPaused = stage === 'idle' && column === 'doing'
  const status: Status = stage === 'failed' ? 'bad' : isPaused ? 'paused' : COLUMN_STATUS[column]
  return (
    <span
      data-stage={stage}
      className={clsx('inline-flex shrink-0 items-center gap-1 font-medium', STATUS_COLOUR[status])}
    >
      <StatusIcon status={status} />
      {t(column === 'done' ? 'board.column.done' : `board.stage.${stage}`)}
    </span>
  )
}

export function CardFacts({ row, today }: { row: CardRow; today: string }): ReactNode {
  const { t } = useText()
  const { priority, awaits, labels, member, column, due } = row
  const PriorityIcon = PRIORITY_ICONS[priority]
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5 text-small text-muted">
      <StageBadge {...row} />
      {member && <span className="truncate">{member}</span>}
      {PriorityIcon && (
        <span className={clsx('inline-flex items-center gap-0.5', priority === 'urgent' && 'font-medium text-ink')}>
          <PriorityIcon aria-hidden />
          {t(`board.priority.${priority}`)}
        </span>
      )}
      <Due due={due} today={today} isDone={column === 'done'} />
      {awaits > 0 && column === 'waiting' && (
        <span className="inline-flex items-center gap-1">
          <Link2 aria-hidden />
          {t('board.awaits', { count: awaits })}
        </span>
      )}
      {labels.map((label) => (
        <span key={label} className="truncate rounded-sm border px-1">
          {label}
        </span>
      ))}
    </span>
  )
}

export function CardTile({ row, today, isOpen }: { row: CardRow; today: string; isOpen: boolean }): ReactNode {
  const tile = useRef<HTMLLIElement>(null)
  useEffect(() => {
    if (!tile.current || row.doer !== 'person') return undefined
    return draggable({ element: tile.current, getInitialData: () => ({ row }) })
  }, [row])
  return (
    <li ref={tile} data-card={row.id}>
      <a
        href={hrefOf(cardLocation(row))}
        draggable={false}
        aria-current={isOpen}
        className="block space-y-1 rounded-md border bg-card px-2.5 py-2 hover:border-edge aria-[current=true]:border-active"
      >
        <span className="line-clamp-3 font-medium">{row.title}</span>
        <CardFacts row={row} today={today} />
      </a>
    </li>
  )
}
