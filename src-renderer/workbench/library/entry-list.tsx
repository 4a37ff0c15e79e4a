import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { Brain, ListChecks, type LucideIcon, MessageSquareText, Scale, Wrench } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react'
import type { EntryListing } from '#shared/api/library.ts'
import type { EntryType } from '#shared/workbench/library.ts'
import { hrefOf } from '../../state/location.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { useScopes } from './scopes.tsx'

const ROW_HEIGHT = 50
const ICONS: Record<EntryType, LucideIcon> = {
  rule: Scale,
  memory: Brain,
  prompt: MessageSquareText,
  skill: Wrench,
  workflow: ListChecks,
}

interface EntryListProps {
  entries: EntryListing['rows']
  open?: string
  /** The last row has come into sight. */
  onEnd: () => void
}

/** Only the rows in sight are drawn. The list is one stop for Tab, and the arrow keys move within it. */
export function EntryList({ entries, open, onEnd }: EntryListProps): ReactNode {
  const { t } = useText()
  const { nameOf } = useScopes()
  const scroller = useRef<HTMLDivElement>(null)
  // oxlint-disable-next-line react/incompatible-library
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  })
  const rows = list.getVirtualItems()
  const isAtEnd = rows.at(-1)?.index === entries.length - 1
  useEffect(() => (isAtEnd ? onEnd() : undefined), [isAtEnd, onEnd])
  const tabStop = (rows.find(({ index }) => entries[index]?.id === open) ?? rows[0])?.index
  return (
    <div ref={scroller} className="min-h-0 grow overflow-y-auto px-1.5">
      <ul aria-label={t('library.entries')} className="relative" style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const entry = entries[index]
          if (!entry) return null
          const { id, type, title, layer, scope, isEnabled } = entry
          const Icon = ICONS[type]
          return (
            <li key={id} className="absolute w-full" style={{ top: start, height: ROW_HEIGHT }}>
              <a
                href={hrefOf({ screen: 'library', path: [id] })}
                tabIndex={index === tabStop ? 0 : -1}
                aria-current={id === open || undefined}
                onKeyDown={moveByArrow}
                className={clsx(
                  'flex h-12 items-center gap-2.5 rounded-md px-2.5 -outline-offset-2 hover:bg-hover',
                  id === open && 'bg-hover',
                )}
              >
                <Icon aria-hidden className="text-muted" />
                <span className="min-w-0">
                  <span className={clsx('block truncate font-medium', !isEnabled && 'text-muted line-through')}>
                    {title}
                  </span>
                  <span className="block truncate text-small text-muted">
                    {joinFacts(
                      !isEnabled && t('library.off'),
                      t(type === 'memory' ? `library.layer.${layer}` : `library.type.${type}`),
                      nameOf(scope),
                    )}
                  </span>
                </span>
              </a>
            </li>
          )
        })}
      </ul>
    </div>
  )
}

function moveByArrow(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return
  event.preventDefault()
  const row = event.currentTarget.parentElement
  const next = (event.key === 'ArrowDown' ? row?.nextElementSibling : row?.previousElementSibling)?.querySelector('a')
  next?.focus({ preventScroll: true })
  next?.scrollIntoView({ block: 'nearest' })
}
