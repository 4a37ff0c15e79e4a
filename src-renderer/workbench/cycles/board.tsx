import { dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/element/adapter'
import { clsx } from 'clsx'
import { Ban, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { whyNot } from '#shared/workbench/cycle-rules.ts'
import { type CyclePhase, PHASES } from '#shared/workbench/cycles.ts'
import { Button } from '../../components/button.tsx'
import { invoke } from '../../state/commands.ts'
import { useText } from '../../text/use-text.ts'
import { CycleCard, type Handling } from './card.tsx'
import { moveCommand, type StoredCycle } from './moves.ts'
import { Wheel } from './wheel.tsx'

const CARDS_AT_A_TIME = 20

interface CycleBoardProps {
  cycles: StoredCycle[]
  /** The id of the one whose page was open last. */
  cameFrom?: string
  /** Shown while there is no cycle. */
  children: ReactNode
}

export function CycleBoard({ cycles, cameFrom, children }: CycleBoardProps): ReactNode {
  const text = useText()
  const [draggedId, setDraggedId] = useState<string>()
  const [last, setLast] = useState<{ id: string; to: CyclePhase; isRefused: boolean }>()
  const [dragged, tried] = [draggedId, last?.id].map((id) => cycles.find((cycle) => cycle.id === id))
  const handling: Handling = {
    draggedId,
    focusedId: draggedId ? undefined : (last?.id ?? cameFrom),
    onDrag(id) {
      setDraggedId(id)
      if (id) setLast(undefined)
    },
    onMove(cycle, to) {
      const isRefused = whyNot(cycle, to) !== undefined
      setLast({ id: cycle.id, to, isRefused })
      if (!isRefused) invoke(moveCommand(text, cycle, to))
    },
  }
  const isEmpty = cycles.length === 0
  return (
    <div className="relative flex min-h-0 grow flex-col overflow-x-auto px-4 pt-3 pb-2">
      <div className={clsx('grid min-h-0 grid-cols-[repeat(5,minmax(11rem,1fr))] gap-2', !isEmpty && 'grow')}>
        {PHASES.map((phase) => (
          <Column
            key={phase}
            phase={phase}
            cycles={cycles
              .filter((cycle) => cycle.phase === phase)
              .toSorted((a, b) => (b.closedAt ?? b.createdAt) - (a.closedAt ?? a.createdAt))}
            dragged={dragged}
            refused={last?.isRefused && last.to === phase ? tried : undefined}
            handling={handling}
          />
        ))}
      </div>
      {isEmpty ? children : <p className="pt-2 text-small text-muted">{text.t('cycles.keys')}</p>}
      <output className="sr-only">
        {tried &&
          tried.phase === last?.to &&
          text.t('cycles.moved', { title: tried.title, phase: text.t(`cycles.phase.${tried.phase}`) })}
      </output>
    </div>
  )
}

interface ColumnProps {
  phase: CyclePhase
  cycles: StoredCycle[]
  dragged?: StoredCycle
  /** The one that this column has just turned away. */
  refused?: StoredCycle
  handling: Handling
}

function Column({ phase, cycles, dragged, refused, handling }: ColumnProps): ReactNode {
  const text = useText()
  const { t, say } = text
  const column = useRef<HTMLElement>(null)
  const [isOver, setOver] = useState(false)
  const [shown, setShown] = useState(CARDS_AT_A_TIME)
  const coming = [dragged, refused].find((cycle) => cycle && cycle.phase !== phase)
  const reason = coming && whyNot(coming, phase)
  const invitation = coming && !reason && coming === dragged && moveCommand(text, coming, phase)

  const onDrop = useEffectEvent(() => {
    setOver(false)
    if (dragged && dragged.phase !== phase) handling.onMove(dragged, phase)
  })
  useEffect(() => {
    const element = column.current as HTMLElement
    return dropTargetForElements({
      element,
      onDragEnter: () => setOver(true),
      onDragLeave: () => setOver(false),
      onDrop: () => onDrop(),
    })
  }, [])

  return (
    <section
      ref={column}
      aria-label={t(`cycles.phase.${phase}`)}
      className={clsx(
        'flex min-h-0 flex-col rounded-lg border',
        invitation && isOver ? 'border-active bg-active-soft' : 'border-transparent bg-shade',
      )}
    >
      <header className="px-3 pt-2.5 pb-2">
        <div className="flex items-center gap-2">
          <Wheel phase={phase} />
          <h2 className="font-semibold">{t(`cycles.phase.${phase}`)}</h2>
          <span className="grow text-muted tabular-nums">{cycles.length || ''}</span>
          {phase !== 'done' && <ChevronRight aria-hidden className="text-wire" />}
        </div>
        <p className="pl-6 text-small text-muted">{t(`cycles.purpose.${phase}`)}</p>
      </header>
      {reason && (
        <p role={dragged ? undefined : 'alert'} className={clsx(NOTE, 'border-edge text-small text-muted')}>
          <Ban aria-hidden />
          {say(reason)}
        </p>
      )}
      {invitation && (
        <p className={clsx(NOTE, 'border-active font-medium text-active')}>
          <invitation.icon aria-hidden />
          {invitation.label}
        </p>
      )}
      <ul className="relative min-h-0 space-y-2 overflow-y-auto px-2 pt-0.5 pb-2 empty:hidden">
        {cycles.slice(0, shown).map((cycle) => (
          <CycleCard key={cycle.id} cycle={cycle} handling={handling} />
        ))}
      </ul>
      {cycles.length > shown && (
        <Button look="quiet" className="mx-2 mb-2" onClick={() => setShown(shown + CARDS_AT_A_TIME)}>
          {t('cycles.more', { count: Math.min(CARDS_AT_A_TIME, cycles.length - shown) })}
        </Button>
      )}
    </section>
  )
}

const NOTE =
  'mx-2 mt-0.5 mb-1.5 flex min-h-22 shrink-0 flex-col items-center justify-center gap-1 rounded-lg border border-dashed p-2 text-center text-balance'
