// The plan as React Flow's nodes and edges. Each card reads its own task, so typing changes none of these.
import { type Edge, type Node, type NodeHandle, Position as Side } from '@xyflow/react'
import { clsx } from 'clsx'
import { dequal } from 'dequal'
import { useMemo, useState } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { Link } from '#shared/plan/edits.ts'
import { type Detour, detourFor, type Places, portOf, PORTS } from '../../run/graph/arrange.ts'
import { CARD, type Direction } from '../../run/graph/shape.ts'
import { faultsAt } from '../state/checking.ts'
import { isWiringLocked } from '../state/locks.ts'
import { placeOf } from '../state/places.ts'
import { type EditorState, useEditor } from '../state/store.ts'

export const SIDES = {
  right: { source: Side.Right, target: Side.Left },
  down: { source: Side.Bottom, target: Side.Top },
}
/** As in `canvas.css`. */
const HANDLE_SIZE = 12
/** With more cards than this, wires no longer look for a way around them. */
const MOST_AVOIDED = 200

/** React Flow puts a node's id into a CSS selector, between quotes. */
function nodeOfTask(id: string): string {
  return id.replace(/["%\\\p{Cc}]/gu, encodeURIComponent)
}

export const taskOfNode: (node: string) => string = decodeURIComponent

export function cardId(task: string): string {
  return `card-${task.replace(/[\s%]/g, encodeURIComponent)}`
}

export function linkOf({ source, target }: Pick<Edge, 'source' | 'target'>): Link {
  return { from: taskOfNode(source), to: taskOfNode(target) }
}

/** Given in advance, so that nothing has to be measured before it can be drawn. */
function handlesFor(direction: Direction): NodeHandle[] {
  return (['source', 'target'] as const).map((type) => {
    const { x, y } = PORTS[direction][type]
    const box = { x: x - HANDLE_SIZE / 2, y: y - HANDLE_SIZE / 2, width: HANDLE_SIZE, height: HANDLE_SIZE }
    return { type, position: SIDES[direction][type], ...box }
  })
}
const HANDLES = { right: handlesFor('right'), down: handlesFor('down') }

type Drawn = Pick<EditorState, 'plan' | 'spots' | 'direction' | 'selection' | 'findings' | 'cycle' | 'run'>

/** `dragged` holds the cards that are in the hand. A sketch has only the wires that stand out. */
export function useElements(dragged: Places, isSketch: boolean): { nodes: Node[]; edges: Edge[] } {
  const drawn = useEditor(
    useShallow(({ plan, spots, direction, selection, findings, cycle, run }): Drawn => ({
      plan,
      spots,
      direction,
      selection,
      findings,
      cycle,
      run,
    })),
  )
  const [keep] = useState(() => ({ nodes: keepingIdentity<Node>(), edges: keepingIdentity<Edge>() }))
  return {
    nodes: useMemo(() => keep.nodes(nodesOf(drawn, dragged)), [keep, drawn, dragged]),
    edges: useMemo(
      () => keep.edges(edgesOf(drawn, dragged).filter(({ className }) => !isSketch || className)),
      [keep, drawn, dragged, isSketch],
    ),
  }
}

function nodesOf({ plan, spots, direction, selection, findings }: Drawn, dragged: Places): Node[] {
  return plan.tasks.map((task) => ({
    id: nodeOfTask(task.id),
    type: 'task',
    data: {},
    position: dragged.get(task.id) ?? placeOf(task, spots),
    selected: selection.tasks.has(task.id),
    className: faultsAt(findings.faults, { part: 'tasks', name: task.id }).length > 0 ? 'faulty' : undefined,
    ...CARD,
    measured: CARD,
    handles: HANDLES[direction],
    domAttributes: { 'aria-labelledby': cardId(task.id) },
  }))
}

function edgesOf({ plan, spots, direction, run, selection, findings, cycle = [] }: Drawn, dragged: Places): Edge[] {
  const steps = (path: string[]): Map<string, string | undefined> => new Map(path.map((id, at) => [id, path[at + 1]]))
  const [critical, circular] = [steps(findings.criticalPath), steps(cycle)]
  const places = new Map(plan.tasks.map((task) => [task.id, dragged.get(task.id) ?? placeOf(task, spots)]))
  const cards = [...places.values()]
  const detourOf = (from: string, to: string): Detour | undefined => {
    const [start, end] = [places.get(from), places.get(to)]
    if (!start || !end || cards.length > MOST_AVOIDED) return undefined
    return detourFor(portOf(start, direction, 'source'), portOf(end, direction, 'target'), direction, cards)
  }
  return plan.tasks.flatMap(({ id: to, dependsOn, reviews }) =>
    dependsOn
      .filter((from) => places.has(from))
      .map((from) => ({
        id: JSON.stringify([from, to]),
        type: 'link',
        data: { detour: detourOf(from, to) },
        source: nodeOfTask(from),
        target: nodeOfTask(to),
        selected: selection.link?.from === from && selection.link.to === to,
        reconnectable: !isWiringLocked(run, to),
        className: clsx({
          critical: critical.get(from) === to,
          circular: circular.get(from) === to,
          traced: selection.tasks.size === 1 && (selection.tasks.has(from) || selection.tasks.has(to)),
          reviewing: reviews.includes(from),
        }),
        // The side panel lists each task's links in words.
        domAttributes: { 'aria-hidden': true },
      })),
  )
}

/** Gives a function that swaps each element for its equal from the time before, and a whole list likewise. */
function keepingIdentity<Element extends { id: string }>(): (fresh: Element[]) => Element[] {
  let last: Element[] = []
  return (fresh) => {
    const known = new Map(last.map((element) => [element.id, element]))
    const kept = fresh.map((element) => {
      const old = known.get(element.id)
      return old && dequal(old, element) ? old : element
    })
    if (kept.length !== last.length || kept.some((element, index) => element !== last[index])) last = kept
    return last
  }
}
