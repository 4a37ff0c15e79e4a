import { clsx } from 'clsx'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useText } from '../text/use-text.ts'
import { IconButton } from './button.tsx'
import { DialogFrame } from './dialog-frame.tsx'

interface ModalProps {
  title: string
  /** The content speaks for itself: no heading is drawn, and no padding. */
  isBare?: boolean
  isWide?: boolean
  onClose: () => void
  /** Once it has gone, and the focus is back where it was. */
  onGone?: () => void
  children: ReactNode
}

/** Open for as long as it is mounted. */
export function Modal({ title, isBare, isWide, onClose, onGone, children }: ModalProps): ReactNode {
  const { t } = useText()
  const looks = {
    scrim: 'z-40',
    box: clsx(
      'floating fixed top-[10vh] left-1/2 flex max-h-[80vh] max-w-[calc(100vw-1.5rem)] -translate-x-1/2 flex-col',
      isWide ? 'w-220' : 'w-150',
      !isBare && 'gap-3 overflow-y-auto p-5',
    ),
    title: isBare ? 'sr-only' : 'pr-8 text-title font-semibold',
  }
  return (
    <DialogFrame title={title} looks={looks} onClose={onClose} onGone={onGone}>
      {children}
      {!isBare && (
        <IconButton icon={X} label={t('ui.common.dismiss')} className="absolute top-4 right-4" onClick={onClose} />
      )}
    </DialogFrame>
  )
}
