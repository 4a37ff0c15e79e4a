import './canvas.css'
import {
  Background,
  type Edge,
  MiniMap,
  type Node,
  type NodeChangeset,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
  useReactFlow,
  useViewportStore,
} from '@xyflow/react'
import { clsx } from 'clsx'
import { Plus, Workflow } from 'lucide-react'
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type MouseEvent,
  type ReactNode,
  useCallback,
  useMemo,
  useRef,
  useState,
} from 'react'
import { Button } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import type { Places } from '../../run/graph/arrange.ts'
import { CARD } from '../../run/graph/shape.ts'
import { ZoomPanel } from '../../run/graph/zoom-panel.tsx'
import { useShortcut } from '../../state/shortcuts.ts'
import { useText } from '../../text/use-text.ts'
import { goTo, select } from '../state/attention.ts'
import { addTask, place, removeSelection } from '../state/commands.ts'
import { editor, update, useEditor } from '../state/store.ts'
import { linkOf, taskOfNode, useElements } from './elements.ts'
import { LinkAdvice, LinkEdge, useLinking } from './linking.tsx'
import { TaskNode } from './task-card.tsx'
import { LEAST_ZOOM, useSpotlight } from './use-spotlight.ts'

const NODE_TYPES = { task: TaskNode }
const EDGE_TYPES = { link: LinkEdge }
const MULTI_SELECTION_KEYS = ['Shift', 'Control', 'Meta']
const CARD_SIZE = { '--card-width': `${CARD.width}px`, '--card-height': `${CARD.height}px` } as CSSProperties
const NO_PLACES: Places = new Map()
/** Beyond this, cards that are out of view are not drawn. Until then, Tab reaches all of them. */
const MOST_DRAWN = 100
const LEAST_DETAILED_ZOOM = 0.2

export const PlanCanvas = memo(function PlanCanvas(): ReactNode {
  const { t } = useText()
  const isEmpty = useEditor(({ plan }) => plan.tasks.length === 0)
  const section = useRef<HTMLElement>(null)
  const remove = (): void => {
    // The card that has the keyboard is about to go.
    section.current?.focus({ preventScroll: true })
    removeSelection()
  }
  useShortcut('removeSelection', remove, section)
  useShortcut('selectAll', () => select({ tasks: new Set(editor().plan.tasks.map(({ id }) => id)) }), section)
  return (
    <section
      ref={section}
      tabIndex={-1}
      aria-label={t('ui.graph.label')}
      className="relative min-h-0 grow outline-none"
    >
      <ReactFlowProvider>
        <Flow />
      </ReactFlowProvider>
      {isEmpty && (
        <div className="pointer-events-none absolute inset-0 grid place-items-center">
          <EmptyState icon={Workflow} title={t('editor.empty.title')} hint={t('editor.empty.hint')}>
            <Button icon={Plus} className="pointer-events-auto" onClick={() => addTask()}>
              {t('editor.empty.add')}
            </Button>
          </EmptyState>
        </div>
      )}
    </section>
  )
})

function Flow(): ReactNode {
  const { t } = useText()
  const flow = useReactFlow()
  const [dragged, setDragged] = useState(NO_PLACES)
  const isFar = useViewportStore(({ transform: [, , zoom] }) => zoom < LEAST_DETAILED_ZOOM)
  const isSketch = useEditor(({ plan }) => plan.tasks.length > MOST_DRAWN) && isFar
  const { nodes, edges } = useElements(dragged, isSketch)
  const { moved, handlers } = useLinking()
  useSpotlight()

  const onNodesChange = useCallback((changes: NodeChangeset): void => {
    selectCards(changes)
    const moves = changes.getByType('position')
    if (moves.length === 0) return
    const places = new Map(moves.flatMap(({ id, position }) => (position ? [[taskOfNode(id), position] as const] : [])))
    const isInHand = moves.some(({ dragging }) => dragging)
    if (!isInHand) place(places, JSON.stringify([...places.keys()]))
    setDragged(isInHand ? places : NO_PLACES)
  }, [])
  const addHere = ({ target, clientX, clientY }: MouseEvent): void => {
    if (!(target instanceof Element) || !target.matches('.react-flow__pane')) return
    const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY })
    addTask({ position: { x: Math.round(x - CARD.width / 2), y: Math.round(y - CARD.height / 2) } })
  }
  const labels = useMemo(
    () => ({
      'node.a11yDescription.default': t('editor.canvas.cardKeys'),
      'node.a11yDescription.keyboardDisabled': t('editor.canvas.cardKeys'),
      'node.a11yDescription.ariaLiveMessage': ({ x, y }: { x: number; y: number }) =>
        t('editor.canvas.moved', { x, y }),
    }),
    [t],
  )

  return (
    <ReactFlow
      {...handlers}
      className={clsx('plan-canvas', isSketch && 'sketch')}
      style={CARD_SIZE}
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onNodesChange={onNodesChange}
      onEdgeClick={selectLink}
      onNodeDoubleClick={openCard}
      onPaneClick={selectNothing}
      onDoubleClick={addHere}
      onKeyDownCapture={openOnEnter}
      ariaLabelConfig={labels}
      onlyRenderVisibleElements={nodes.length > MOST_DRAWN}
      minZoom={LEAST_ZOOM}
      maxZoom={1.5}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      multiSelectionKeyCode={MULTI_SELECTION_KEYS}
      selectionMode={SelectionMode.Partial}
      edgesFocusable={false}
      connectOnClick={false}
      reconnectRadius={8}
      elevateEdgesOnSelect
      elevateNodesOnSelect={false}
      zoomOnDoubleClick={false}
      panOnScroll
    >
      <Background gap={20} size={1.25} />
      <LinkAdvice moved={moved} />
      <ZoomPanel
        onOut={() => void flow.zoomOut()}
        onIn={() => void flow.zoomIn()}
        onFit={() => update({ spotlight: { tasks: [], isWhole: true } })}
        hasLegend={edges.length > 0}
      />
      {nodes.length > 1 && (
        <MiniMap
          pannable
          zoomable
          width={136}
          height={88}
          nodeBorderRadius={12}
          nodeClassName={classOf}
          ariaLabel={t('editor.canvas.minimap')}
          className="m-3! mb-6! overflow-hidden rounded-md border border-edge"
        />
      )}
    </ReactFlow>
  )
}

function classOf({ className = '' }: Node): string {
  return className
}

function selectCards(changes: NodeChangeset): void {
  const toggles = changes.getByType('select')
  if (toggles.length === 0) return
  const tasks = new Set(editor().selection.tasks)
  for (const { id, selected } of toggles) tasks[selected ? 'add' : 'delete'](taskOfNode(id))
  select({ tasks })
}

function selectLink(_event: MouseEvent, edge: Edge): void {
  select({ link: linkOf(edge) })
}

function selectNothing(): void {
  select({})
}

function openCard(_event: unknown, { id }: Pick<Node, 'id'>): void {
  goTo({ part: 'tasks', name: taskOfNode(id) })
}

function openOnEnter(event: KeyboardEvent): void {
  const { target, key, ctrlKey, metaKey, shiftKey } = event
  const id = target instanceof HTMLElement && target.matches('.react-flow__node') ? target.dataset.id : undefined
  if (key !== 'Enter' || id === undefined || ctrlKey || metaKey || shiftKey) return
  event.preventDefault()
  event.stopPropagation()
  openCard(event, { id })
}
