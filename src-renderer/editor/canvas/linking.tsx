// Making and moving links with the mouse.
import {
  BaseEdge,
  type Edge,
  type EdgeProps,
  Panel,
  Position as Side,
  type ReactFlowProps,
  useConnection,
  useReactFlow,
} from '@xyflow/react'
import { clsx } from 'clsx'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import type { Link } from '#shared/plan/edits.ts'
import { type Detour, PORTS, wireBetween } from '../../run/graph/arrange.ts'
import { useText } from '../../text/use-text.ts'
import { addTask, connect, whyNotLink } from '../state/commands.ts'
import { isWiringLocked } from '../state/locks.ts'
import { editor, update } from '../state/store.ts'
import { titleOf } from '../words.ts'
import { linkOf, taskOfNode } from './elements.ts'

export function LinkEdge({
  sourceX,
  sourceY,
  targetX,
  targetY,
  sourcePosition,
  data,
}: EdgeProps<Edge<{ detour?: Detour }>>): ReactNode {
  const direction = sourcePosition === Side.Right ? 'right' : 'down'
  return (
    <BaseEdge path={wireBetween({ x: sourceX, y: sourceY }, { x: targetX, y: targetY }, direction, data?.detour)} />
  )
}

/** `moved` is the link whose end is in the hand, if it is not a new one. */
export function useLinking(): { moved?: Link; handlers: ReactFlowProps } {
  const flow = useReactFlow()
  const [moved, setMoved] = useState<Link>()
  const handlers = useMemo(
    (): ReactFlowProps => ({
      isValidConnection: (connection) => !whyNotLink(linkOf(connection), moved),
      onConnect: (connection) => connect(linkOf(connection)),
      onReconnectStart: (_event, edge) => setMoved(linkOf(edge)),
      onReconnect: (edge, connection) => connect(linkOf(connection), linkOf(edge)),
      onReconnectEnd: () => setMoved(undefined),
      // A new link that is let go over nothing ends in a new task.
      onConnectEnd(event, { fromHandle, toNode }) {
        const isOverNothing = event.target instanceof Element && event.target.matches('.react-flow__pane')
        if (moved || toNode || !fromHandle || !isOverNothing || !(event instanceof MouseEvent)) return
        const { direction, run } = editor()
        const id = taskOfNode(fromHandle.nodeId)
        const port = PORTS[direction][fromHandle.type === 'source' ? 'target' : 'source']
        const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY })
        const position = { x: Math.round(x - port.x), y: Math.round(y - port.y) }
        if (fromHandle.type === 'source') addTask({ position, dependsOn: [id] })
        else if (!isWiringLocked(run, id)) addTask({ position }, id)
      },
    }),
    [flow, moved],
  )
  return { moved, handlers }
}

/** While a link is dragged, says what letting go would do, or why it would do nothing. */
export function LinkAdvice({ moved }: { moved?: Link }): ReactNode {
  const { t } = useText()
  const { start, end, isForward } = useConnection(({ fromHandle, toNode }) => ({
    start: fromHandle?.nodeId,
    end: toNode?.id,
    isForward: fromHandle?.type === 'source',
  }))
  const { link, refusal } = useMemo(() => {
    if (start === undefined || end === undefined || start === end) return {}
    const wanted = linkOf(isForward ? { source: start, target: end } : { source: end, target: start })
    return { link: wanted, refusal: whyNotLink(wanted, moved) }
  }, [start, end, isForward, moved])
  const cycle = refusal?.reason === 'cycle' ? refusal.cycle : undefined
  useEffect(() => update({ cycle }), [cycle])
  if (start === undefined) return null

  const title = (id: string): string => titleOf(editor().plan, id)
  const names = link && {
    from: title(link.from),
    to: title(link.to),
    cycle: [...(cycle ?? []), link.to].map(title).join(' → '),
  }
  return (
    <Panel
      position="top-center"
      className={clsx('link-advice pointer-events-none w-max max-w-4/5', refusal && 'refused')}
    >
      <output className={clsx('floating line-clamp-3 px-3 py-1.5', refusal && 'border-bad text-bad')}>
        {t(`editor.link.${refusal?.reason ?? (link ? 'allowed' : moved ? 'moving' : 'loose')}`, names)}
      </output>
    </Panel>
  )
}
