// A mirrored run as a graph, with the cards and wires of our own runs.
import {
  Background,
  type Node,
  type NodeProps,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
  ViewportPortal,
} from '@xyflow/react'
import { clsx } from 'clsx'
import { Maximize, Minus, Plus, Unlink } from 'lucide-react'
import { type FocusEvent, type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { MirrorBoard, MirroredCard } from '#shared/mirror.ts'
import { IconButton } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { STATUS_COLOUR } from '../components/status-icon.tsx'
import { Card } from '../run/graph/card.tsx'
import type { Layout } from '../run/graph/layout.ts'
import { CARD } from '../run/graph/shape.ts'
import { cardsToDraw, isLarge, useSight } from '../run/graph/sight.ts'
import { centreOn, frame, READABLE_ZOOM, reveal } from '../run/graph/viewport.ts'
import { Wires } from '../run/graph/wires.tsx'
import { navigate } from '../state/navigation.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { cardStanding } from './standing.ts'
import { useBoardLayout } from './use-board-layout.ts'

type Cards = Map<string, MirroredCard>
type MirroredNode = Node<{ team: string; card: MirroredCard; cards: Cards; isOpen: boolean }>

const LEAST_ZOOM = 0.02
const NODE_TYPES = { task: TaskNode }
const READ_ONLY = { nodesDraggable: false, nodesConnectable: false, nodesFocusable: false, elementsSelectable: false }

interface GraphProps {
  board: MirrorBoard
  selected?: string
}

export function BoardGraph(props: GraphProps): ReactNode {
  const { t } = useText()
  const { layout, failed } = useBoardLayout(props.board.cards)
  if (failed) return <EmptyState icon={Unlink} title={t('ui.graph.failed')} hint={t('ui.graph.failedHint')} />
  return (
    <section aria-label={t('ui.graph.label')} aria-busy={!layout} className="h-full overflow-hidden">
      <ReactFlowProvider>{layout && <Canvas {...props} layout={layout} />}</ReactFlowProvider>
    </section>
  )
}

function Canvas({ board, layout, selected }: GraphProps & { layout: Layout }): ReactNode {
  const { t } = useText()
  const flow = useReactFlow()
  const width = useViewportStore((viewport) => viewport.width)
  const height = useViewportStore((viewport) => viewport.height)
  const sight = useSight(layout)
  const [focused, setFocused] = useState<string>()
  const cards = useMemo(() => new Map(board.cards.map((card) => [card.key, card])), [board])
  const nodes = useMemo(
    () =>
      cardsToDraw(layout, sight, [selected, focused]).flatMap(({ id, x, y }): MirroredNode[] => {
        const card = cards.get(id)
        const data = card && { team: board.key, card, cards, isOpen: id === selected }
        return data ? [{ id, type: 'task', data, position: { x, y }, ...CARD, measured: CARD, handles: [] }] : []
      }),
    [board.key, cards, layout, sight, selected, focused],
  )

  // The view follows the canvas's size and the graph's shape until the person moves it.
  const isSteered = useRef(false)
  const [start] = useState(() => board.cards.find(({ state }) => state === 'running')?.key)
  useLayoutEffect(() => {
    const [open, running] = [selected, start].map((key) => layout.cards.find(({ id }) => id === key))
    const focus = open ?? running ?? layout.cards[0]
    if (!focus || width === 0 || !flow.viewportInitialized) return
    const size = { width, height }
    const view = isSteered.current
      ? flow.getViewport()
      : frame(layout, size, centreOn(focus, size, READABLE_ZOOM), READABLE_ZOOM)
    void flow.setViewport(open ? reveal(open, size, view) : view)
  }, [flow, layout, selected, start, width, height])

  const steered = (move: () => Promise<unknown>) => (): void => {
    isSteered.current = true
    void move()
  }
  const fit = steered(() => flow.setViewport(frame(layout, { width, height }, flow.getViewport(), LEAST_ZOOM)))
  const lookCloser = (event: MouseEvent): void => {
    const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY })
    steered(() => flow.setCenter(x, y, { zoom: READABLE_ZOOM }))()
  }
  const followFocus = ({ target }: FocusEvent<HTMLElement>): void => {
    const place = layout.cards.find(({ id }) => id === target.dataset.node)
    if (!place) return
    setFocused(place.id)
    if (target.matches(':focus-visible')) void flow.setViewport(reveal(place, { width, height }, flow.getViewport()))
  }
  return (
    <ReactFlow
      {...READ_ONLY}
      className={clsx(isLarge(layout) && '**:data-node:border-solid')}
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      minZoom={LEAST_ZOOM}
      maxZoom={1.5}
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
        <svg aria-hidden width={layout.width} height={layout.height} className="absolute -z-1 overflow-visible">
          <Wires layout={layout} sight={sight} selected={selected} />
          {sight === 'sketch' && <Blocks layout={layout} cards={cards} />}
        </svg>
      </ViewportPortal>
      <Panel position="bottom-left" className="m-3! flex rounded-md border border-edge bg-card">
        <IconButton icon={Minus} label={t('ui.graph.zoomOut')} onClick={steered(flow.zoomOut)} />
        <IconButton icon={Plus} label={t('ui.graph.zoomIn')} onClick={steered(flow.zoomIn)} />
        <IconButton icon={Maximize} label={t('ui.graph.fit')} onClick={fit} />
      </Panel>
    </ReactFlow>
  )
}

function TaskNode({ data: { team, card, cards, isOpen } }: NodeProps<MirroredNode>): ReactNode {
  const text = useText()
  const { status, label } = cardStanding(card, text)
  const awaited = card.after.flatMap((key) => cards.get(key) ?? []).filter(({ state }) => state !== 'completed')
  const wait =
    awaited.length > 1
      ? text.t('mirror.screen.afterMany', { count: awaited.length })
      : text.t('mirror.after', { tasks: awaited.map(({ title }) => title) })
  return (
    <div className={clsx('size-full rounded-lg', isOpen && 'ring-4 ring-active/25')}>
      <Card
        node={card.key}
        status={status}
        state={label}
        title={card.title}
        facts={joinFacts(card.id, card.owner, card.kind)}
        news={card.state === 'pending' && awaited.length > 0 ? wait : joinFacts(label, card.verdict)}
        onOpen={() => navigate({ screen: 'teams', team, task: card.key })}
      />
    </div>
  )
}

/** From afar, where no word can be read. */
function Blocks({ layout, cards }: { layout: Layout; cards: Cards }): ReactNode {
  const text = useText()
  const byStatus = Map.groupBy(layout.cards, ({ id }) => {
    const card = cards.get(id)
    return card ? cardStanding(card, text).status : 'idle'
  })
  return [...byStatus].map(([status, places]) => (
    <path
      key={status}
      d={places.map(({ x, y }) => `M${x},${y}h${CARD.width}v${CARD.height}H${x}z`).join('')}
      className={clsx('fill-current', STATUS_COLOUR[status], status === 'idle' ? 'opacity-25' : 'opacity-70')}
    />
  ))
}
