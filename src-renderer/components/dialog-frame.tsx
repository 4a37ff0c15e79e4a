// What every dialog does, whatever its shape: it dims the page, closes on Escape, and gives the focus back.
import { Dialog } from 'radix-ui'
import type { ReactNode } from 'react'
import { ignoreWhileComposing } from './ime.ts'
import { useFocusReturn } from './use-focus-return.ts'

interface DialogFrameProps {
  title: string
  /** The class names of its parts. */
  looks: Record<'scrim' | 'box' | 'title', string>
  onClose: () => void
  /** Once it has gone, and the focus is back where it was. */
  onGone?: () => void
  children: ReactNode
}

/** Open for as long as it is mounted. */
export function DialogFrame({ title, looks, onClose, onGone, children }: DialogFrameProps): ReactNode {
  const returnFocus = useFocusReturn()
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={`fixed inset-0 bg-scrim ${looks.scrim}`} />
        <Dialog.Content
          aria-describedby={undefined}
          onEscapeKeyDown={ignoreWhileComposing}
          onCloseAutoFocus={(event) => {
            returnFocus(event)
            onGone?.()
          }}
          className={looks.box}
        >
          <Dialog.Title className={looks.title}>{title}</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
