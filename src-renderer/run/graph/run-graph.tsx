import { memo, type ReactNode, useCallback, useMemo, useState } from 'react'
import type { DshName } from '#shared/dsh.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { drawnDiff } from '../../captain/plan-diff.ts'
import type { Panel } from '../../state/location.ts'
import { Canvas, type Focus } from './canvas.tsx'
import { DeliveryNode } from './delivery-node.tsx'
import { GraphArea } from './graph-area.tsx'
import type { Layout } from './layout.ts'
import { hostOf, shapeOfRun } from './run-shape.ts'
import { DELIVERY_NODE, nodeOf } from './shape.ts'
import { Sketch } from './sketch.tsx'
import { TaskNode } from './task-node.tsx'
import { useLayout } from './use-layout.ts'

const NODE_TYPES = { task: TaskNode, delivery: DeliveryNode }

export function RunGraph({ run, panel }: { run: Run; panel?: Panel }): ReactNode {
  const shape = useMemo(() => shapeOfRun(run), [run])
  const { layout, failed } = useLayout(run.id, shape)
  const cardOf = (task: string): string => nodeOf({ kind: 'task', task: hostOf(run, task) })
  const selected = panel && (panel.kind === 'task' ? cardOf(panel.task) : nodeOf(panel))
  const [start, setStart] = useState(() => {
    const open = run.tasks.find((task) => task.attempt && !isFinished(task))
    return open && cardOf(open.id)
  })
  // A change that waits for approval draws the eye, and the view stays there once it is answered.
  const changes = [...(drawnDiff(run)?.tasks.values() ?? [])]
  const changed = changes.find(({ change }) => change === 'added') ?? changes[0]
  if (changed && cardOf(changed.name) !== start) setStart(cardOf(changed.name))
  return (
    <GraphArea failed={failed}>
      {layout && <RunCanvas run={run.id} dsh={run.dsh} layout={layout} start={start} selected={selected} />}
    </GraphArea>
  )
}

interface RunCanvasProps extends Focus {
  run: string
  dsh: DshName
  layout: Layout
}

/** It is given only the layout. Each card reads its own task, so a change of state redraws one card. */
const RunCanvas = memo(function RunCanvas({ run, dsh, layout, ...focus }: RunCanvasProps): ReactNode {
  const contentOf = useCallback(
    (id: string) => ({ type: id === DELIVERY_NODE ? 'delivery' : 'task', data: { run, dsh } }),
    [run, dsh],
  )
  const sketch = <Sketch run={run} dsh={dsh} layout={layout} />
  return <Canvas {...focus} layout={layout} nodeTypes={NODE_TYPES} contentOf={contentOf} sketch={sketch} hasLegend />
})
