import { Panel } from '@xyflow/react'
import { Maximize, Minus, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../../components/button.tsx'
import { useText } from '../../text/use-text.ts'

interface ZoomPanelProps {
  onOut: () => void
  onIn: () => void
  onFit: () => void
  /** Says what the coloured wires are. */
  hasLegend?: boolean
}

/** The corner of a run's graph, and of the editor's. */
export function ZoomPanel({ onOut, onIn, onFit, hasLegend }: ZoomPanelProps): ReactNode {
  const { t } = useText()
  return (
    <Panel position="bottom-left" className="m-3! flex items-center gap-2">
      <div className="flex rounded-md border border-edge bg-card">
        <IconButton icon={Minus} label={t('ui.graph.zoomOut')} onClick={onOut} />
        <IconButton icon={Plus} label={t('ui.graph.zoomIn')} onClick={onIn} />
        <IconButton icon={Maximize} label={t('ui.graph.fit')} onClick={onFit} />
      </div>
      {hasLegend && (
        <span className="flex items-center gap-1.5 rounded-sm bg-page px-1 text-small text-muted @max-xl:hidden">
          <span className="h-0.5 w-3 bg-active" />
          {t('ui.graph.criticalPath')}
        </span>
      )}
    </Panel>
  )
}
