import { ReactFlowProvider } from '@xyflow/react'
import { Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { useText } from '../../text/use-text.ts'

/** Holds a `Canvas`, and is busy until there is one. */
export function GraphArea({ failed, children }: { failed: boolean; children: ReactNode }): ReactNode {
  const { t } = useText()
  return (
    <section aria-label={t('ui.graph.label')} aria-busy={!children && !failed} className="min-h-0 grow overflow-hidden">
      {failed ? (
        <EmptyState icon={Unlink} title={t('ui.graph.failed')} hint={t('ui.graph.failedHint')}>
          <Button onClick={() => location.reload()}>{t('ui.crash.reload')}</Button>
        </EmptyState>
      ) : (
        children && <ReactFlowProvider>{children}</ReactFlowProvider>
      )}
    </section>
  )
}
