import type { ReactNode } from 'react'
import { Button } from '../../components/button.tsx'
import { Form } from '../../components/form.tsx'
import { Modal } from '../../components/modal.tsx'
import { Problems } from '../../components/problems.tsx'
import { TextBox } from '../../components/text-box.tsx'
import { useUnsentText } from '../../state/unsent-text.ts'
import { useAction } from '../../state/use-action.ts'
import { useText } from '../../text/use-text.ts'
import { moveCommand, type StoredCycle } from './moves.ts'

export function FailDialog({ cycle, onClose }: { cycle: StoredCycle; onClose: () => void }): ReactNode {
  const text = useText()
  const { t } = text
  const [guidance, setGuidance] = useUnsentText(`failed check ${cycle.id}`)
  const failing = useAction(async () => {
    await moveCommand(text, cycle, 'do', guidance).perform()
    setGuidance('')
    onClose()
  })
  return (
    <Modal title={t('cycles.move.fail')} onClose={onClose}>
      <Form onSubmit={failing.start} className="space-y-3">
        <p className="text-muted">{t('cycles.check.failHint')}</p>
        <TextBox label={t('cycles.check.why')} value={guidance} onText={setGuidance} onEnter={failing.start} />
        <Problems refusal={failing.refusal} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t('ui.common.cancel')}</Button>
          <Button type="submit" look="primary" busy={failing.busy}>
            {t('cycles.move.fail')}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
