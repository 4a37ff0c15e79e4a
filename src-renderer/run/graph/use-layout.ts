import { useEffect, useMemo, useState } from 'react'
import { type Layout, type LayoutRequest, layOut } from './layout.ts'
import { type Direction, directionFor, placedDirection, type ShapeNode } from './shape.ts'

/** These are placed in about 10 ms, which is less than it takes to start a worker. */
const MOST_CARDS_AT_ONCE = 40

/** By run, so that one that was open before is drawn at once, and as it was. */
const remembered = new Map<string, { shapeText: string; direction: Direction; layout: Layout }>()

/**
 * Lays out again only when the shape changes, and keeps the old layout on screen until the new one is ready.
 * Mount afresh for another `id`.
 */
export function useLayout(id: string, nodes: ShapeNode[]): { layout?: Layout; failed: boolean } {
  const shapeText = useMemo(() => JSON.stringify(nodes), [nodes])
  const isSmall = nodes.length > 0 && nodes.length <= MOST_CARDS_AT_ONCE
  const [layout, setLayout] = useState(
    () => remembered.get(id)?.layout ?? (isSmall ? layOutAtOnce(id, shapeText) : undefined),
  )
  const [failed, setFailed] = useState(false)

  useEffect(() => {
    if (remembered.get(id)?.shapeText === shapeText) return undefined
    const request = requestFor(id, shapeText)
    if (request.shape.length === 0) return undefined
    const worker = new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' })
    worker.addEventListener('message', ({ data }: MessageEvent<Layout>) => {
      worker.terminate()
      remembered.set(id, { shapeText, direction: request.direction, layout: data })
      setLayout(data)
      setFailed(false)
    })
    worker.addEventListener('error', () => setFailed(true))
    worker.postMessage(request)
    return () => worker.terminate()
  }, [id, shapeText])

  return { layout, failed }
}

function requestFor(id: string, shapeText: string): LayoutRequest {
  const shape = JSON.parse(shapeText) as ShapeNode[]
  // Chosen once: a repair that joins the graph must not turn it on its side.
  return { shape, direction: placedDirection(shape) ?? remembered.get(id)?.direction ?? directionFor(shape) }
}

/** So that a small graph is in its screen's first frame. */
function layOutAtOnce(id: string, shapeText: string): Layout | undefined {
  try {
    const request = requestFor(id, shapeText)
    const layout = layOut(request)
    remembered.set(id, { shapeText, direction: request.direction, layout })
    return layout
  } catch {
    // The worker then fails too, and says so.
    return undefined
  }
}
