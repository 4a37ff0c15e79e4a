import { X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { IconButton } from '../components/button.tsx'
import { isComposing } from '../components/ime.ts'
import { type Status, StatusIcon } from '../components/status-icon.tsx'
import { navigate } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'

interface SidePanelProps {
  run: string
  title: string
  status: Status
  /** One line on what is happening. */
  caption: ReactNode
  children: ReactNode
}

/** Takes the keyboard's focus when it opens. Escape closes it and gives the focus back. */
export function SidePanel({ run, title, status, caption, children }: SidePanelProps): ReactNode {
  const { t } = useText()
  const panel = useRef<HTMLElement>(null)
  const opener = useRef(document.activeElement)
  useEffect(() => panel.current?.focus({ preventScroll: true }), [])

  const close = (): void => {
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true })
    navigate({ screen: 'run', run })
  }
  useEffect(() => {
    const closeOnEscape = (event: KeyboardEvent): void => {
      // A menu or a dialog that took the key has already prevented its default.
      if (event.key === 'Escape' && !event.defaultPrevented && !isComposing(event)) close()
    }
    window.addEventListener('keydown', closeOnEscape)
    return () => window.removeEventListener('keydown', closeOnEscape)
  })

  return (
    <aside
      ref={panel}
      tabIndex={-1}
      aria-label={title}
      className="flex w-[clamp(21rem,27.5vw,36rem)] shrink-0 flex-col border-l outline-none"
    >
      <header className="px-4 pt-2.5 pb-1">
        <div className="flex items-start gap-2">
          <StatusIcon status={status} className="mt-1.25" />
          <h2 title={title} className="line-clamp-2 min-w-0 grow text-title font-semibold">
            {title}
          </h2>
          <IconButton icon={X} label={t('ui.panel.close')} className="-mt-0.5 -mr-2 -mb-0.5" onClick={close} />
        </div>
        <p className="line-clamp-3 text-small text-muted">{caption}</p>
      </header>
      {children}
    </aside>
  )
}
