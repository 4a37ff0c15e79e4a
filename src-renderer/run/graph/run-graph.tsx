import { ReactFlowProvider } from '@xyflow/react'
import { Unlink } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { drawnDiff } from '../../captain/plan-diff.ts'
import { Button } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import type { Panel } from '../../state/location.ts'
import { useText } from '../../text/use-text.ts'
import { Canvas } from './canvas.tsx'
import { hostOf } from './run-shape.ts'
import { nodeOf } from './shape.ts'
import { useLayout } from './use-layout.ts'

export function RunGraph({ run, panel }: { run: Run; panel?: Panel }): ReactNode {
  const { t } = useText()
  const { layout, failed } = useLayout(run)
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
    <section aria-label={t('ui.graph.label')} aria-busy={!layout && !failed} className="min-h-0 grow overflow-hidden">
      {failed ? (
        <EmptyState icon={Unlink} title={t('ui.graph.failed')} hint={t('ui.graph.failedHint')}>
          <Button onClick={() => location.reload()}>{t('ui.crash.reload')}</Button>
        </EmptyState>
      ) : (
        layout && (
          <ReactFlowProvider>
            <Canvas run={run.id} dsh={run.dsh} layout={layout} start={start} selected={selected} />
          </ReactFlowProvider>
        )
      )}
    </section>
  )
}
