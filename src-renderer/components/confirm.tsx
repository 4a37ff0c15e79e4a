import { AlertDialog, Slot } from 'radix-ui'
import type { ReactNode } from 'react'
import { type Confirmation, confirmFirst } from '../state/commands.ts'
import { useText } from '../text/use-text.ts'
import { Button } from './button.tsx'
import { useFocusReturn } from './use-focus-return.ts'

type Question = Confirmation & { onConfirm: () => void }

/** Makes the button inside it ask first. */
export function Confirm({ onConfirm, children, ...confirmation }: Question & { children: ReactNode }): ReactNode {
  return <Slot.Root onClick={() => confirmFirst(confirmation, onConfirm)}>{children}</Slot.Root>
}

export function ConfirmDialog({ onClose, ...asking }: Question & { onClose: () => void }): ReactNode {
  const { t } = useText()
  return (
    <AlertDialog.Root open onOpenChange={onClose}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="fixed inset-0 z-50 bg-scrim" />
        <AlertDialog.Content
          onCloseAutoFocus={useFocusReturn()}
          className="floating fixed top-1/4 left-1/2 w-110 max-w-[calc(100vw-1.5rem)] -translate-x-1/2 space-y-2 p-5"
        >
          <AlertDialog.Title className="text-title font-semibold">{asking.question}</AlertDialog.Title>
          <AlertDialog.Description className="whitespace-pre-line text-muted">
            {asking.consequence}
          </AlertDialog.Description>
          <div className="flex justify-end gap-2 pt-3">
            <AlertDialog.Cancel asChild>
              <Button>{asking.backOut ?? t('ui.common.cancel')}</Button>
            </AlertDialog.Cancel>
            <AlertDialog.Action asChild>
              <Button look="danger" onClick={() => asking.onConfirm()}>
                {asking.answer}
              </Button>
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  )
}
