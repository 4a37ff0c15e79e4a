import { useEffect, useMemo, useState } from 'react'
import type { GraphNode } from '#shared/plan/graph.ts'
import type { Layout, LayoutRequest } from './layout.ts'
import { directionFor, shapeOf } from './shape.ts'

/** Lays out again only when the shape changes, and keeps the old layout on screen until the new one is ready. */
export function useLayout(tasks: readonly GraphNode[]): { layout?: Layout; failed?: boolean } {
  const shapeText = useMemo(() => JSON.stringify(shapeOf(tasks)), [tasks])
  // Chosen once: a repair that joins the graph must not turn it on its side.
  const [direction] = useState(() => directionFor(shapeOf(tasks)))
  const [result, setResult] = useState<{ layout?: Layout; failed?: boolean }>({})

  useEffect(() => {
    const worker = new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' })
    worker.addEventListener('message', (event: MessageEvent<Layout>) => {
      setResult({ layout: event.data })
      worker.terminate()
    })
    worker.addEventListener('error', () => setResult((last) => ({ ...last, failed: true })))
    worker.postMessage({ shape: JSON.parse(shapeText) as GraphNode[], direction } satisfies LayoutRequest)
    return () => worker.terminate()
  }, [shapeText, direction])

  return result
}
