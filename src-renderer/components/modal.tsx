import { clsx } from 'clsx'
import { X } from 'lucide-react'
import { Dialog } from 'radix-ui'
import type { ReactNode } from 'react'
import { useText } from '../text/use-text.ts'
import { IconButton } from './button.tsx'
import { ignoreWhileComposing } from './ime.ts'
import { useFocusReturn } from './use-focus-return.ts'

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
  const returnFocus = useFocusReturn()
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onEscapeKeyDown={ignoreWhileComposing}
          onCloseAutoFocus={(event) => {
            returnFocus(event)
            onGone?.()
          }}
          className={clsx(
            'floating fixed top-[10vh] left-1/2 flex max-h-[80vh] max-w-[calc(100vw-1.5rem)] -translate-x-1/2 flex-col',
            isWide ? 'w-220' : 'w-150',
            !isBare && 'gap-3 overflow-y-auto p-5',
          )}
        >
          <Dialog.Title className={isBare ? 'sr-only' : 'pr-8 text-title font-semibold'}>{title}</Dialog.Title>
          {children}
          {!isBare && (
            <IconButton icon={X} label={t('ui.common.dismiss')} className="absolute top-4 right-4" onClick={onClose} />
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
