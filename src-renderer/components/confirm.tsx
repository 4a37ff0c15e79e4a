import { AlertDialog } from 'radix-ui'
import type { ReactNode } from 'react'
import { useText } from '../text/use-text.ts'
import { Button } from './button.tsx'

interface ConfirmProps {
  question: string
  consequence: string
  answer: string
  onConfirm: () => void
  /** The button that asks. */
  children: ReactNode
}

export function Confirm({ question, consequence, answer, onConfirm, children }: ConfirmProps): ReactNode {
  const { t } = useText()
  return (
    <AlertDialog.Root>
      <AlertDialog.Trigger asChild>{children}</AlertDialog.Trigger>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <AlertDialog.Content className="floating fixed top-1/4 left-1/2 w-110 -translate-x-1/2 space-y-2 p-5">
          <AlertDialog.Title className="text-title font-semibold">{question}</AlertDialog.Title>
          <AlertDialog.Description className="text-muted">{consequence}</AlertDialog.Description>
          <div className="flex justify-end gap-2 pt-3">
            <AlertDialog.Cancel asChild>
              <Button>{t('ui.common.cancel')}</Button>
            </AlertDialog.Cancel>
            <AlertDialog.Action asChild>
              <Button look="danger" onClick={onConfirm}>
                {answer}
              </Button>
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  )
}
