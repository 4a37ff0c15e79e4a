import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { TODO_STATES, TRACKS } from '#shared/workbench/board.ts'
import { partsOf, QUADRANT_NAMES, quadrantOf, QUADRANTS, type Todo } from '#shared/workbench/todos.ts'
import { CommandButton } from '../../components/command-controls.tsx'
import { EditBar } from '../../components/edit-bar.tsx'
import { ChoiceField, TextField } from '../../components/fields.tsx'
import { Modal } from '../../components/modal.tsx'
import type { Command } from '../../state/commands.ts'
import { deleteRecord } from '../../state/records.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { DayField, WorkspaceField } from './fields.tsx'
import { useLatest } from './use-board.ts'

export function TodoDialog({
  opened,
  today,
  onClose,
}: {
  opened: Todo
  today: string
  onClose: () => void
}): ReactNode {
  const { t } = useText()
  const saved = useLatest('todo', opened)
  const edit = useRecordEdit('todo', saved)
  const { value: todo, set } = edit
  const label = t('board.todo.delete')
  const remove: Command = {
    id: `delete ${todo.id}`,
    label,
    icon: Trash2,
    confirmation: {
      question: t('board.delete.question', partsOf(saved)),
      consequence: t('board.todo.deleteHint'),
      answer: label,
    },
    perform: () => deleteRecord('todo', saved).then(onClose),
  }
  return (
    <Modal title={t('board.todo.title')} onClose={onClose}>
      <TextField label={t('board.todo.text')} value={todo.text} onText={(text) => set({ text })} />
      <div className="grid grid-cols-2 gap-3">
        <ChoiceField
          label={t('board.todo.quadrant')}
          value={quadrantOf(todo)}
          onChange={(name) => set(QUADRANTS[name])}
          options={QUADRANT_NAMES.map((name) => [name, t(`board.quadrant.${name}`)])}
        />
        <ChoiceField
          label={t('board.field.progress')}
          value={todo.state}
          onChange={(state) => set({ state })}
          options={TODO_STATES.map((state) => [state, t(`board.todo.state.${state}`)])}
        />
        <DayField label={t('board.field.due')} value={todo.due} onChange={(due) => set({ due })} />
        <ChoiceField
          label={t('board.todo.track')}
          value={todo.track}
          onChange={(track) => set(track === 'daily' ? { track, day: todo.day ?? today } : { track })}
          options={TRACKS.map((track) => [track, t(`board.track.${track}`)])}
        />
        {todo.track === 'daily' && (
          <DayField label={t('board.todo.day')} value={todo.day} onChange={(day) => set({ day })} />
        )}
        {todo.track === 'project' && (
          <WorkspaceField value={todo.workspace} onChange={(workspace) => set({ workspace })} />
        )}
      </div>
      <div className="flex items-end gap-2">
        <CommandButton command={remove} look="quiet" />
        <div className="min-w-0 grow">
          <EditBar edit={edit} />
        </div>
      </div>
    </Modal>
  )
}
