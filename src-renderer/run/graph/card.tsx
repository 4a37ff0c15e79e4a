import type { Node } from '@xyflow/react'
import { clsx } from 'clsx'
import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { DshName } from '#shared/dsh.ts'
import type { Difference } from '#shared/plan/merge.ts'
import { ChangeMark } from '../../captain/change-mark.tsx'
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

const CHANGE_LOOKS: Record<Difference['change'], string> = {
  added: 'border-good bg-card',
  changed: 'border-muted bg-card',
  removed: 'border-dashed border-bad bg-shade text-muted',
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
  /** What the change that waits for approval does to it. */
  change?: Difference['change']
  /** It is a point where a person decides, and no work. */
  isGate?: boolean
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
  change,
  isGate,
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
          'pointer-events-auto block size-full border text-left hover:shadow-md',
          isGate ? 'rounded-full px-6' : 'rounded-lg px-2.5',
          change && status !== 'needs' ? CHANGE_LOOKS[change] : LOOKS[status],
          isOpen && 'ring-4 ring-active/25',
        )}
      >
        <span className="flex items-center gap-1.5">
          <StatusIcon status={status} label={state} />
          <span className={clsx('truncate font-semibold', change === 'removed' && 'line-through')}>{title}</span>
          {isGate && <ShieldCheck aria-hidden className="ml-auto text-muted" />}
        </span>
        <span className="block truncate text-small text-muted">{facts}</span>
        <span className={clsx('block truncate text-small', STATUS_COLOUR[status === 'good' ? 'idle' : status])}>
          {news}
        </span>
        {change && (
          <span className="absolute -top-2.5 left-2.5 flex">
            <ChangeMark change={change} />
          </span>
        )}
      </button>
      {action && <div className="nopan pointer-events-auto absolute -top-3 right-2.5 flex">{action}</div>}
    </>
  )
}
