// React Flow is given only the layout. Each card reads its own task, so a change of state redraws one card.
import { Background, Panel, ReactFlow, useReactFlow, useViewportStore, ViewportPortal } from '@xyflow/react'
import { Maximize, Minus, Plus } from 'lucide-react'
import {
  type FocusEvent,
  memo,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react'
import type { DshName } from '#shared/dsh.ts'
import { IconButton } from '../../components/button.tsx'
import { useText } from '../../text/use-text.ts'
import type { CardNode } from './card.tsx'
import { DeliveryNode } from './delivery-node.tsx'
import type { Layout } from './layout.ts'
import { CARD, DELIVERY_NODE } from './shape.ts'
import { cardsToDraw, isLarge, useSight } from './sight.ts'
import { Sketch } from './sketch.tsx'
import { TaskNode } from './task-node.tsx'
import { centreOn, frame, READABLE_ZOOM, reveal } from './viewport.ts'
import { Wires } from './wires.tsx'

const LEAST_ZOOM = 0.02
const NODE_TYPES = { task: TaskNode, delivery: DeliveryNode }

interface CanvasProps {
  run: string
  dsh: DshName
  layout: Layout
  selected?: string
  /** Where a graph that does not fit is looked at, until the person moves it. */
  start?: string
}

export const Canvas = memo(function Canvas({ run, dsh, layout, selected, start }: CanvasProps): ReactNode {
  const { t } = useText()
  const flow = useReactFlow()
  const width = useViewportStore((viewport) => viewport.width)
  const height = useViewportStore((viewport) => viewport.height)
  const sight = useSight(layout)
  const [focused, setFocused] = useState<string>()
  const everyNode = useMemo(
    () => new Map(layout.cards.map((card) => [card, toNode(card, { run, dsh })])),
    [layout, run, dsh],
  )
  const nodes = useMemo(
    () => cardsToDraw(layout, sight, [selected, focused]).flatMap((card) => everyNode.get(card) ?? []),
    [layout, sight, selected, focused, everyNode],
  )
  const cardOf = (id: string | undefined): Layout['cards'][number] | undefined =>
    layout.cards.find((card) => card.id === id)

  // The view follows the canvas's size and the graph's shape until the person moves it.
  const isSteered = useRef(false)
  const framedOn = useRef<{ start?: string }>(undefined)
  useLayoutEffect(() => {
    const first = layout.cards.find(({ id }) => id === start) ?? layout.cards[0]
    if (!first || width === 0 || !flow.viewportInitialized) return
    const card = layout.cards.find(({ id }) => id === selected)
    const canvas = { width, height }
    // A new `start` may come before the layout that has its card.
    const isNewStart = !isSteered.current && first.id === start && start !== framedOn.current?.start
    const from = framedOn.current && !isNewStart ? flow.getViewport() : centreOn(card ?? first, canvas, READABLE_ZOOM)
    const view = isSteered.current ? from : frame(layout, canvas, from, READABLE_ZOOM)
    framedOn.current = { start: first.id }
    void flow.setViewport(card ? reveal(card, canvas, view) : view)
  }, [flow, layout, selected, start, width, height])

  const steer = (move: () => Promise<unknown>): void => {
    isSteered.current = true
    void move()
  }
  const fit = (): Promise<unknown> => flow.setViewport(frame(layout, { width, height }, flow.getViewport(), LEAST_ZOOM))
  const followFocus = ({ target }: FocusEvent<HTMLElement>): void => {
    const card = target.matches(':focus-visible') ? cardOf(target.dataset.node) : undefined
    if (card) void flow.setViewport(reveal(card, { width, height }, flow.getViewport()))
    if (target.dataset.node) setFocused(target.dataset.node)
  }
  const lookCloser = ({ clientX, clientY }: MouseEvent): void => {
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY })
    steer(() => flow.setCenter(x, y, { zoom: READABLE_ZOOM }))
  }

  return (
    <ReactFlow
      // Dashed outlines take three times as long to paint as all the rest.
      className={isLarge(layout) ? '**:data-node:border-solid' : undefined}
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      minZoom={LEAST_ZOOM}
      maxZoom={1.5}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      panOnScroll
      zoomOnDoubleClick={false}
      onMove={(event) => void (isSteered.current ||= event !== null)}
      onFocus={followFocus}
      onPaneClick={sight === 'sketch' ? lookCloser : undefined}
    >
      {!isLarge(layout) && <Background gap={20} size={1.25} />}
      <ViewportPortal>
        {/* Each card says in words what it waits for. */}
        <svg
          aria-hidden
          width={layout.width}
          height={layout.height}

          className="absolute -z-1 overflow-visible"
        >
          <Wires layout={layout} sight={sight} selected={selected} />
          {sight === 'sketch' && <Sketch run={run} dsh={dsh} layout={layout} />}
        </svg>
      </ViewportPortal>
      <Panel position="bottom-left" className="m-3! flex items-center gap-2">
        <div className="flex rounded-md border border-edge bg-card">
          <IconButton icon={Minus} label={t('ui.graph.zoomOut')} onClick={() => steer(flow.zoomOut)} />
          <IconButton icon={Plus} label={t('ui.graph.zoomIn')} onClick={() => steer(flow.zoomIn)} />
          <IconButton icon={Maximize} label={t('ui.graph.fit')} onClick={() => steer(fit)} />
        </div>
        <span className="flex items-center gap-1.5 rounded-sm bg-page px-1 text-small text-muted @max-xl:hidden">
          <span className="h-0.5 w-3 bg-active" />
          {t('ui.graph.criticalPath')}
        </span>
      </Panel>
    </ReactFlow>
  )
})

function toNode({ id, x, y }: Layout['cards'][number], data: CardNode['data']): CardNode {
  const type = id === DELIVERY_NODE ? 'delivery' : 'task'
  return { id, type, data, position: { x, y }, ...CARD, measured: CARD, handles: [] }
}
