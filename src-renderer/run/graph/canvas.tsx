// A graph that can be moved and zoomed but not edited: a run of ours, or a mirrored one.
import {
  Background,
  type Node,
  type NodeTypes,
  ReactFlow,
  useReactFlow,
  useViewportStore,
  ViewportPortal,
} from '@xyflow/react'
import { type FocusEvent, type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { Layout } from './layout.ts'
import { CARD } from './shape.ts'
import { cardsToDraw, isLarge, useSight } from './sight.ts'
import { centreOn, frame, READABLE_ZOOM, reveal } from './viewport.ts'
import { Wires } from './wires.tsx'
import { ZoomPanel } from './zoom-panel.tsx'

const LEAST_ZOOM = 0.02

export type NodeContent = Pick<Node, 'type' | 'data'>

export interface Focus {
  selected?: string
  /** Where a graph that does not fit is looked at, until the person moves it. */
  start?: string
}

interface CanvasProps extends Focus {
  layout: Layout
  nodeTypes: NodeTypes
  /** Memoize it: another function redraws every card. */
  contentOf: (id: string) => NodeContent | undefined
  /** Drawn in place of the cards from afar, where no word can be read. */
  sketch: ReactNode
  hasLegend?: boolean
}

export function Canvas({ layout, nodeTypes, contentOf, sketch, hasLegend, selected, start }: CanvasProps): ReactNode {
  const flow = useReactFlow()
  const width = useViewportStore((viewport) => viewport.width)
  const height = useViewportStore((viewport) => viewport.height)
  const sight = useSight(layout)
  const [focused, setFocused] = useState<string>()
  const everyNode = useMemo(
    () => new Map(layout.cards.map((card) => [card, toNode(card, contentOf(card.id))])),
    [layout, contentOf],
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
      nodeTypes={nodeTypes}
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
        <svg aria-hidden width={layout.width} height={layout.height} className="absolute -z-1 overflow-visible">
          <Wires layout={layout} sight={sight} selected={selected} />
          {sight === 'sketch' && sketch}
        </svg>
      </ViewportPortal>
      <ZoomPanel
        onOut={() => steer(flow.zoomOut)}
        onIn={() => steer(flow.zoomIn)}
        onFit={() => steer(fit)}
        hasLegend={hasLegend}
      />
    </ReactFlow>
  )
}

function toNode({ id, x, y }: Layout['cards'][number], content?: NodeContent): Node | undefined {
  return content && { id, ...content, position: { x, y }, ...CARD, measured: CARD, handles: [] }
}
