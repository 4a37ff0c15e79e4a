import { X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { IconButton } from '../components/button.tsx'
import { type Status, StatusIcon } from '../components/status-icon.tsx'
import type { AppLocation } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'
import { useShortcut } from '../state/shortcuts.ts'
import { useText } from '../text/use-text.ts'

interface PanelProps {
  title: string
  status: Status
  /** One line on what is happening. */
  caption: ReactNode
  menu?: ReactNode
  /** Beside the caption. */
  action?: ReactNode
  children: ReactNode
}

export function SidePanel({ run, ...panel }: PanelProps & { run: string }): ReactNode {
  return <PanelFrame {...panel} closesTo={{ screen: 'run', run }} />
}

/** Takes the keyboard's focus when it opens. Escape closes it and gives the focus back. */
export function PanelFrame(props: PanelProps & { closesTo: AppLocation }): ReactNode {
  const { closesTo, title, status, caption, menu, action, children } = props
  const { t } = useText()
  const panel = useRef<HTMLElement>(null)
  const opener = useRef(document.activeElement)
  useEffect(() => panel.current?.focus({ preventScroll: true }), [])

  const close = (): void => {
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true })
    navigate(closesTo)
  }
  useShortcut('closePanel', close)

  return (
    <aside ref={panel} data-pane tabIndex={-1} aria-label={title} className="flex h-full flex-col">
      <header className="px-4 pt-2.5 pb-1">
        <div className="flex items-start gap-2">
          <StatusIcon status={status} className="mt-1.25" />
          <h2 title={title} className="line-clamp-2 min-w-0 grow text-title font-semibold wrap-anywhere">
            {title}
          </h2>
          <div className="-my-0.5 -mr-2 flex">
            {menu}
            <IconButton icon={X} label={t('ui.panel.close')} onClick={close} />
          </div>
        </div>
        <div className="flex items-end justify-between gap-3">
          <p className="line-clamp-4 min-w-0 text-small text-muted">{caption}</p>
          {action}
        </div>
      </header>
      {children}
    </aside>
  )
}
