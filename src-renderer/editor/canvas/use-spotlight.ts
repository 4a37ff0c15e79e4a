// Moves the view to what the person has asked to see.
import { type Rect, useReactFlow, useViewportStore } from '@xyflow/react'
import { useLayoutEffect, useRef } from 'react'
import type { Contract } from '#shared/plan/plan.ts'
import type { Places } from '../../run/graph/arrange.ts'
import { CARD } from '../../run/graph/shape.ts'
import { centreOn, frame, READABLE_ZOOM, reveal } from '../../run/graph/viewport.ts'
import { placeOf } from '../state/places.ts'
import { editor, useEditor } from '../state/store.ts'

export const LEAST_ZOOM = 0.05
/** The zoom buttons and the minimap lie along the bottom. */
const FOOT = 48
/** A little below the live graph's, since an editor needs to see more at once. */
const OPENING_ZOOM = READABLE_ZOOM - 0.1

function boundsOf(tasks: Contract[], spots: Places): Rect {
  const places = tasks.map((task) => placeOf(task, spots))
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)]
  const [x, y] = [Math.min(...xs), Math.min(...ys)]
  return { x, y, width: Math.max(...xs) - x + CARD.width, height: Math.max(...ys) - y + CARD.height }
}

export function useSpotlight(): void {
  const flow = useReactFlow()
  const width = useViewportStore((viewport) => viewport.width)
  const height = useViewportStore((viewport) => viewport.height) - FOOT
  const spotlight = useEditor((state) => state.spotlight)
  const shown = useRef<{ spotlight: typeof spotlight }>(undefined)

  useLayoutEffect(() => {
    if (width === 0 || !flow.viewportInitialized || (shown.current && shown.current.spotlight === spotlight)) return
    const isOpening = !shown.current
    shown.current = { spotlight }
    const { plan, spots } = editor()
    const canvas = { width, height }
    const wanted = plan.tasks.filter(({ id }) => spotlight?.tasks.includes(id))
    const [first] = wanted.length > 0 ? wanted : plan.tasks
    if (!first) return void flow.setViewport({ x: 40, y: height / 3, zoom: 1 })

    let view = flow.getViewport()
    if (isOpening || wanted.length === 0) {
      const bounds = boundsOf(plan.tasks, spots)
      const place = placeOf(first, spots)
      const near = centreOn({ x: place.x - bounds.x, y: place.y - bounds.y }, canvas, OPENING_ZOOM)
      const { x, y, zoom } = frame(bounds, canvas, near, spotlight?.isWhole ? LEAST_ZOOM : OPENING_ZOOM)
      view = { x: x - bounds.x * zoom, y: y - bounds.y * zoom, zoom }
    } else if (wanted.length === 1 && view.zoom < OPENING_ZOOM) {
      view = centreOn(placeOf(first, spots), canvas, READABLE_ZOOM)
    }
    void flow.setViewport(wanted.reduceRight((from, task) => reveal(placeOf(task, spots), canvas, from), view))
  }, [flow, spotlight, width, height])
}
