// A mirrored run's tasks as a list, of any length.
import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react'
import type { MirrorBoard, MirroredCard } from '#shared/mirror.ts'
import { StatusIcon } from '../components/status-icon.tsx'
import { hrefOf } from '../state/location.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { cardStanding } from './standing.ts'

const ROW_HEIGHT = 32

export function CardList({ board, selected }: { board: MirrorBoard; selected?: string }): ReactNode {
  const text = useText()
  const [typed, setTyped] = useState('')
  const filter = useDeferredValue(typed)
  const cards = useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/).filter(Boolean)
    if (words.length === 0) return board.cards
    return board.cards.filter((card) => {
      const line = joinFacts(card.id, card.title, card.owner, card.state, cardStanding(card, text).label).toLowerCase()
      return words.every((word) => line.includes(word))
    })
  }, [board, filter, text])
  const scroller = useRef<HTMLDivElement>(null)
  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not in use
  const rows = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  })
  return (
    <div className="flex h-full flex-col">
      <input
        type="search"
        aria-label={text.t('mirror.screen.filter')}
        placeholder={text.t('mirror.screen.filter')}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        className="field mx-4 mt-3 mb-2 max-w-80 shrink-0"
      />
      {cards.length === 0 && <p className="px-4 text-muted">{text.t('mirror.screen.noMatch')}</p>}
      <div ref={scroller} className="min-h-0 grow overflow-y-auto px-2">
        <ul style={{ height: rows.getTotalSize() }} className="relative">
          {rows.getVirtualItems().map(({ index, start }) => {
            const card = cards[index]
            return (
              card && (
                <li key={card.key} style={{ top: start }} className="absolute inset-x-0">
                  <CardLink team={board.key} card={card} isOpen={card.key === selected} />
                </li>
              )
            )
          })}
        </ul>
      </div>
    </div>
  )
}

export function CardLink({ team, card, isOpen }: { team: string; card: MirroredCard; isOpen?: boolean }): ReactNode {
  const { status, label } = cardStanding(card, useText())
  return (
    <a
      href={hrefOf({ screen: 'teams', team, task: card.key })}
      aria-current={isOpen || undefined}
      style={{ height: ROW_HEIGHT }}
      className="flex items-center gap-2 rounded-md px-2 -outline-offset-2 hover:bg-hover aria-[current]:bg-hover"
    >
      <StatusIcon status={status} />
      <code className="max-w-28 shrink-0 truncate text-muted">{card.id}</code>
      <span className="min-w-0 grow truncate">{card.title}</span>
      <span className="max-w-2/5 shrink-0 truncate text-small text-muted">{joinFacts(card.owner, label)}</span>
    </a>
  )
}
