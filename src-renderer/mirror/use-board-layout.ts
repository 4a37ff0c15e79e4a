// Where a mirrored run's cards go. Tasks that are tied to no other stand in rows below the graph, not in one endless line.
import { useEffect, useMemo, useState } from 'react'
import type { MirroredCard } from '#shared/mirror.ts'
import type { Layout, LayoutRequest } from '../run/graph/layout.ts'
import { CARD, directionFor, GAPS, type ShapeNode } from '../run/graph/shape.ts'

const NOTHING: Layout = { width: 0, height: 0, cards: [], wires: [] }
const PITCH = { x: CARD.width + GAPS.down.across, y: CARD.height + GAPS.right.across }
const LEAST_COLUMNS = 3

/** Lays out again only when the shape changes. */
export function useBoardLayout(cards: MirroredCard[]): { layout?: Layout; failed?: boolean } {
  const shapeText = useMemo(
    () => JSON.stringify(cards.map(({ key, after }) => ({ id: key, dependsOn: after }))),
    [cards],
  )
  const [result, setResult] = useState<{ layout?: Layout; failed?: boolean }>({})
  useEffect(() => {
    const nodes = JSON.parse(shapeText) as ShapeNode[]
    const needed = new Set(nodes.flatMap((node) => node.dependsOn))
    const { shape, loose = [] } = Object.groupBy(nodes, ({ id, dependsOn }) =>
      dependsOn.length > 0 || needed.has(id) ? 'shape' : 'loose',
    )
    const show = (graph: Layout): void => setResult({ layout: withRows(graph, loose) })
    if (!shape) return show(NOTHING)
    const worker = new Worker(new URL('../run/graph/layout.worker.ts', import.meta.url), { type: 'module' })
    worker.addEventListener('message', ({ data }: MessageEvent<Layout>) => {
      worker.terminate()
      show(data)
    })
    worker.addEventListener('error', () => setResult({ failed: true }))
    worker.postMessage({ shape, direction: directionFor(shape) } satisfies LayoutRequest)
    return () => worker.terminate()
  }, [shapeText])
  return result
}

function withRows(graph: Layout, loose: ShapeNode[]): Layout {
  const columns = Math.max(LEAST_COLUMNS, Math.round(Math.sqrt((loose.length * PITCH.y) / PITCH.x)))
  const top = graph.height && graph.height + GAPS.right.along
  const rows = loose.map(({ id }, index) => ({
    id,
    x: (index % columns) * PITCH.x,
    y: top + Math.floor(index / columns) * PITCH.y,
  }))
  return {
    width: rows.reduce((width, { x }) => Math.max(width, x + CARD.width), graph.width),
    height: rows.reduce((height, { y }) => Math.max(height, y + CARD.height), graph.height),
    cards: [...graph.cards, ...rows],
    // What a plugin will run next is its own affair.
    wires: graph.wires.map((wire) => ({ ...wire, critical: false })),
  }
}
