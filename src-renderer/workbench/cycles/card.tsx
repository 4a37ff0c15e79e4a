import { draggable } from '@atlaskit/pragmatic-drag-and-drop/element/adapter'
import { clsx } from 'clsx'
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { type CyclePhase, PHASES } from '#shared/workbench/cycles.ts'
import { hrefOf } from '../../state/location.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { lastSegment } from '../../text/format.ts'
import { CardFace, FailedChecks } from './card-face.tsx'
import type { StoredCycle } from './moves.ts'

export interface Handling {
  draggedId?: string
  /** Its card is drawn anew, in another column or after its page, and takes the keyboard's focus along. */
  focusedId?: string
  onDrag: (id?: string) => void
  onMove: (cycle: StoredCycle, to: CyclePhase) => void
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 }

export function CycleCard({ cycle, handling }: { cycle: StoredCycle; handling: Handling }): ReactNode {
  const { id, title, phase, workspace } = cycle
  const hasSeveral = useSnapshot(({ workspaces }) => workspaces.length > 1)
  const card = useRef<HTMLLIElement>(null)
  const link = useRef<HTMLAnchorElement>(null)
  const onDrag = useEffectEvent(handling.onDrag)
  const takesFocus = handling.focusedId === id
  useLayoutEffect(() => void (takesFocus && link.current?.focus()), [takesFocus])
  useEffect(() => {
    const element = card.current as HTMLElement
    return draggable({ element, onDragStart: () => onDrag(id), onDrop: () => onDrag(undefined) })
  }, [id])

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.shiftKey && !event.repeat && STEPS[event.key]
    const to = step && PHASES[PHASES.indexOf(phase) + step]
    if (!to) return
    event.preventDefault()
    handling.onMove(cycle, to)
  }
  return (
    <li
      ref={card}
      className={clsx(
        'relative space-y-2.5 rounded-lg border bg-card p-3 shadow-xs outline-active hover:border-wire has-focus-visible:outline-2',
        handling.draggedId === id && 'opacity-40',
      )}
    >
      <div>
        <a
          ref={link}
          href={hrefOf({ screen: 'cycles', path: [id] })}
          draggable={false}
          aria-keyshortcuts="Shift+ArrowRight Shift+ArrowLeft"
          onKeyDown={onKeyDown}
          className="line-clamp-3 font-semibold outline-none after:absolute after:inset-0"
        >
          {title}
        </a>
        {workspace && hasSeveral && <p className="truncate text-small text-muted">{lastSegment(workspace)}</p>}
      </div>
      <CardFace cycle={cycle} />
      <FailedChecks cycle={cycle} />
    </li>
  )
}
