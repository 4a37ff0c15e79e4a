import { useEffect, useMemo, useState } from 'react'
import type { Layout, LayoutRequest } from './layout.ts'
import { type Direction, directionFor, placedDirection, type ShapeNode } from './shape.ts'

/** By run, so that one that was open before is drawn at once, and as it was. */
const remembered = new Map<string, { shapeText: string; direction: Direction; layout: Layout }>()

const startWorker = (): Worker => new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' })
/** Starting one takes longer than most layouts, so the first starts with the page. */
let early: Worker | undefined = startWorker()
early.addEventListener('error', () => (early = undefined))

function takeWorker(): Worker {
  const worker = early ?? startWorker()
  early = undefined
  return worker
}

/**
 * Lays out again only when the shape changes, and keeps the old layout on screen until the new one is ready.
 * Mount afresh for another `id`.
 */
export function useLayout(id: string, nodes: ShapeNode[]): { layout?: Layout; failed: boolean } {
  const shapeText = useMemo(() => JSON.stringify(nodes), [nodes])
  const [layout, setLayout] = useState(remembered.get(id)?.layout)
  const [failed, setFailed] = useState(false)

  useEffect(() => {
    const last = remembered.get(id)
    const shape = JSON.parse(shapeText) as ShapeNode[]
    if (last?.shapeText === shapeText || shape.length === 0) return undefined
    // Chosen once: a repair that joins the graph must not turn it on its side.
    const direction = placedDirection(shape) ?? last?.direction ?? directionFor(shape)
    const worker = takeWorker()
    worker.addEventListener('message', ({ data }: MessageEvent<Layout>) => {
      worker.terminate()
      remembered.set(id, { shapeText, direction, layout: data })
      setLayout(data)
      setFailed(false)
    })
    worker.addEventListener('error', () => setFailed(true))
    worker.postMessage({ shape, direction } satisfies LayoutRequest)
    return () => worker.terminate()
  }, [id, shapeText])

  return { layout, failed }
}
