import type { ReactNode } from 'react'
import { openGates } from '#shared/run/gate.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { TextBox } from '../components/text-box.tsx'
import { call } from '../engine/connection.ts'
import { useSending } from '../room/use-sending.ts'
import { useText } from '../text/use-text.ts'

interface ComposerProps {
  run: Run
  task: Task
  /** Under which unsent words are kept. */
  draftKey: string
  /** Before the field. */
  children?: ReactNode
}

/** The field for writing to a task's member. */
export function Composer({ run, task, draftKey, children }: ComposerProps): ReactNode {
  const { t } = useText()
  const { field, draft, setDraft, isEmpty, send, refusal } = useSending(draftKey, (text) =>
    call('sendMessage', { run: run.id, task: task.id, text }),
  )
  const member = task.attempt?.member ?? (task.candidates.length === 1 ? task.candidates[0] : undefined)
  const awaitsAcceptance = openGates(run).some(
    ({ subject }) => subject.kind === 'acceptance' && subject.task === task.id,
  )
  return (
    <>
      <Problems refusal={refusal} />
      {awaitsAcceptance && !isEmpty && <p className="text-small text-muted">{t('ui.message.sendsBack')}</p>}
      <div className="flex items-end gap-2">
        {children}
        <TextBox
          ref={field}
          label={member ? t('ui.message.tell', { member }) : t('ui.message.tellWhoever')}
          value={draft}
          onText={setDraft}
          onEnter={send}
        />
        <Button look="primary" disabled={isEmpty} onClick={send}>
          {t('ui.message.send')}
        </Button>
      </div>
    </>
  )
}
