import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../../components/button.tsx'
import { useText } from '../../text/use-text.ts'
import { PANEL_ID, select } from '../state/attention.ts'

interface FrameProps {
  title: string
  /** With any, it shows a selection, and can be closed. */
  actions?: ReactNode
  children: ReactNode
}

export function Frame({ title, actions, children }: FrameProps): ReactNode {
  const { t } = useText()
  return (
    <aside id={PANEL_ID} data-pane tabIndex={-1} aria-label={title} className="flex h-full flex-col border-l">
      <header className="flex h-11 shrink-0 items-center gap-0.5 pr-2 pl-4">
        <h2 className="grow truncate font-semibold">{title}</h2>
        {actions}
        {actions && <IconButton icon={X} label={t('ui.panel.close')} onClick={() => select({})} />}
      </header>
      <div
        // An ended task has no enabled field by which the keyboard could scroll it.
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        className="relative min-h-0 grow space-y-4 overflow-y-auto px-4 pt-0.5 pb-6 -outline-offset-2"
      >
        {children}
      </div>
    </aside>
  )
}
