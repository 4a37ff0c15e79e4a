import type { Node } from '@xyflow/react'
import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { DshName } from '#shared/dsh.ts'
import { type Status, STATUS_COLOUR, StatusIcon } from '../../components/status-icon.tsx'
import { panelOf, useLocation } from '../../state/navigation.ts'
import { nodeOf } from './shape.ts'

export type CardNode = Node<{ run: string; dsh: DshName }>

const LOOKS: Record<Status, string> = {
  idle: 'border-dashed border-wire bg-page',
  active: 'border-active bg-card',
  needs: 'border-needs bg-needs-soft',
  good: 'border-edge bg-card',
  bad: 'border-bad bg-card',
  paused: 'border-edge bg-card',
  dropped: 'border-edge bg-shade text-muted',
  unknown: 'border-dashed border-muted bg-card',
}

/** Whether the panel shows one of these nodes. */
function useIsOpen(nodes: string[]): boolean {
  return useLocation((location) => {
    const panel = panelOf(location)
    return panel !== undefined && nodes.includes(nodeOf(panel))
  })
}

interface CardProps {
  node: string
  /** The nodes that it stands for, if more than its own. */
  holds?: string[]
  status: Status
  state?: string
  title: string
  facts: ReactNode
  /** What is happening, why nothing is, or what came of it. */
  news: ReactNode
  /** A small button, on the card's upper edge, where it hides no words. */
  action?: ReactNode
  onOpen: () => void
}

export function Card({
  node,
  holds = [node],
  status,
  state,
  title,
  facts,
  news,
  action,
  onOpen,
}: CardProps): ReactNode {
  const isOpen = useIsOpen(holds)
  return (
    <>
      <button
        type="button"
        data-node={node}
        aria-current={isOpen}
        title={typeof news === 'string' ? `${title}\n${news}` : title}
        onClick={onOpen}
        className={clsx(
          'pointer-events-auto block size-full rounded-lg border px-2.5 text-left hover:shadow-md',
          LOOKS[status],
          isOpen && 'ring-4 ring-active/25',
        )}
      >
        <span className="flex items-center gap-1.5">
          <StatusIcon status={status} label={state} />
          <span className="truncate font-semibold">{title}</span>
        </span>
        <span className="block truncate text-small text-muted">{facts}</span>
        <span className={clsx('block truncate text-small', STATUS_COLOUR[status === 'good' ? 'idle' : status])}>
          {news}
        </span>
      </button>
      {action && <div className="nopan pointer-events-auto absolute -top-3 right-2.5 flex">{action}</div>}
    </>
  )
}
