// Every way to deliver a run, filled in as the person last asked for it.
import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { Refusal } from '#shared/problem.ts'
import type { DeliveryWishes } from '#shared/run/delivery.ts'
import type { Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { Modal } from '../components/modal.tsx'
import { Problems } from '../components/problems.tsx'
import { useText } from '../text/use-text.ts'
import { CommitChoice } from './commit-choice.tsx'
import { DestinationChoice } from './destination-choice.tsx'
import { useDeliveryChoices } from './use-delivery-choices.ts'
import { type DeliveryForm, formOf, whyUnavailable, wishesOf } from './wishes.ts'

/** By gate. They outlive the dialog, so a person can read the changes in the middle of a commit message. */
const useEdits = create<Record<string, Partial<DeliveryForm>>>(() => ({}))

interface DeliveryDialogProps {
  run: Run
  gate: string
  isBusy: boolean
  refusal?: Refusal
  onSend: (wishes: DeliveryWishes) => void
  onEdit: () => void
  onClose: () => void
}

export function DeliveryDialog({
  run,
  gate,
  isBusy,
  refusal,
  onSend,
  onEdit,
  onClose,
}: DeliveryDialogProps): ReactNode {
  const { t } = useText()
  const { value: choices, refusal: unread } = useDeliveryChoices(run.id)
  const edits = useEdits((all) => all[gate])
  if (!choices) return <Problems refusal={unread} />

  const form = { ...formOf(run.wishes, choices), ...edits }
  const part = {
    form,
    choices,
    onChange: (changes: Partial<DeliveryForm>) => {
      useEdits.setState({ [gate]: { ...edits, ...changes } })
      onEdit()
    },
  }
  const lacksName = form.destination === 'branch' && form.branch.trim() === ''
  const isComplete = !lacksName && !whyUnavailable(form.destination, choices)
  return (
    <Modal title={t('ui.ship.title')} onClose={onClose}>
      <Form className="flex min-h-0 flex-col gap-3" onSubmit={() => isComplete && onSend(wishesOf(form, choices))}>
        <div className="-m-1 min-h-0 space-y-4 overflow-y-auto p-1">
          <DestinationChoice run={run} {...part} />
          <CommitChoice {...part} />
        </div>
        <Problems refusal={refusal} />
        <div className="flex flex-wrap items-center justify-end gap-2 border-t pt-3">
          <p className="min-w-0 grow basis-40 text-small text-muted">{t('ui.ship.asYou')}</p>
          <Button onClick={onClose}>{t('ui.common.cancel')}</Button>
          <Button type="submit" look="primary" disabled={!isComplete} busy={isBusy}>
            {t(`ui.ship.to.${form.destination}.action`)}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
