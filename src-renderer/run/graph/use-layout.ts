import { useEffect, useMemo, useState } from 'react'
import type { Run } from '#shared/run/run.ts'
import type { Layout, LayoutRequest } from './layout.ts'
import { shapeOfRun } from './run-shape.ts'
import { type Direction, directionFor, placedDirection, type ShapeNode } from './shape.ts'

/** By run, so that one that was open before is drawn at once, and as it was. */
const remembered = new Map<string, { shapeText: string; direction: Direction; layout: Layout }>()

/** Lays out again only when the shape changes, and keeps the old layout on screen until the new one is ready. */
export function useLayout(run: Run): { layout?: Layout; failed: boolean } {
  const { id } = run
  const shapeText = useMemo(() => JSON.stringify(shapeOfRun(run)), [run])
  const [layout, setLayout] = useState(remembered.get(id)?.layout)
  const [failed, setFailed] = useState(false)

  useEffect(() => {
    const last = remembered.get(id)
    if (last?.shapeText === shapeText) return undefined
    const shape = JSON.parse(shapeText) as ShapeNode[]
    // Chosen once: a repair that joins the graph must not turn it on its side.
    const direction = placedDirection(shape) ?? last?.direction ?? directionFor(shape)
    const worker = new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' })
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
