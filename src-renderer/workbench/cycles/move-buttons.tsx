import { type ReactNode, useState } from 'react'
import { message } from '#shared/i18n/message.ts'
import { nextPhase, whyNot } from '#shared/workbench/cycle-rules.ts'
import { cycleKinds } from '#shared/workbench/cycles.ts'
import { Button } from '../../components/button.tsx'
import { CommandButton } from '../../components/command-controls.tsx'
import { invoke } from '../../state/commands.ts'
import { updateRecord } from '../../state/records.ts'
import type { RecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { FailDialog } from './fail-dialog.tsx'
import { moveCommand, type StoredCycle } from './moves.ts'

/** Going on saves what has been typed. */
export function MoveButtons({ cycle, edit }: { cycle: StoredCycle; edit: RecordEdit<'cycle'> }): ReactNode {
  const text = useText()
  const [isFailing, setFailing] = useState(false)
  const next = nextPhase(cycle.phase)
  if (!next) return null

  const obstacle = edit.clashes.length > 0 ? message('cycles.refused.clash') : whyNot(edit.value, next)
  const save = async (): Promise<StoredCycle> => {
    const fields = Object.fromEntries(cycleKinds.cycle.editable.map((field) => [field, edit.value[field]]))
    const saved = await updateRecord('cycle', cycle, fields)
    edit.revert()
    return saved
  }
  const onward = {
    ...moveCommand(text, cycle, next),
    perform: async () => moveCommand(text, edit.isDirty ? await save() : cycle, next).perform(),
  }
  const back = moveCommand(text, cycle, 'do')
  return (
    <>
      {cycle.phase === 'check' && (
        <Button icon={back.icon} onClick={() => setFailing(true)}>
          {back.label}
        </Button>
      )}
      {obstacle && <p className="text-small text-muted">{text.say(obstacle)}</p>}
      <CommandButton
        look="primary"
        command={onward}
        aria-disabled={obstacle !== undefined}
        className={obstacle && 'cursor-default! opacity-50!'}
        // The next step's button takes this one's place, so a double click would take two steps.
        onClick={({ detail }) => !obstacle && detail < 2 && invoke(onward)}
        onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      />
      {isFailing && <FailDialog cycle={cycle} onClose={() => setFailing(false)} />}
    </>
  )
}
