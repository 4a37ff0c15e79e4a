import { Archive } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Fields, Stored } from '#shared/workbench/records.ts'
import { roomKinds } from '#shared/workbench/rooms.ts'
import { Button } from '../../components/button.tsx'
import { EditBar } from '../../components/edit-bar.tsx'
import { Form } from '../../components/form.tsx'
import { Modal } from '../../components/modal.tsx'
import { Problems } from '../../components/problems.tsx'
import { navigate } from '../../state/navigation.ts'
import { createRecord, updateRecord } from '../../state/records.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useAction } from '../../state/use-action.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { useChosenWorkspace } from '../../state/workspace-filter.ts'
import { useText } from '../../text/use-text.ts'
import { RoomFields } from './room-fields.tsx'

export function NewRoom({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useText()
  const [chosen, first] = [useChosenWorkspace(), useSnapshot(({ workspaces }) => workspaces[0])]
  const [value, setValue] = useState((): Fields<'room'> => ({
    ...roomKinds.room.schema.omit({ name: true }).parse({}),
    name: '',
    workspace: (chosen ?? first)?.path,
  }))
  const creating = useAction(async () => {
    const { id } = await createRecord('room', value)
    onClose()
    navigate({ screen: 'rooms', path: [id] })
  })
  return (
    <Modal title={t('rooms.new')} onClose={onClose}>
      <Form className="space-y-3" onSubmit={creating.start}>
        <RoomFields value={value} set={(changes) => setValue({ ...value, ...changes })} />
        <Problems refusal={creating.refusal} />
        <div className="flex justify-end">
          <Button type="submit" look="primary" busy={creating.busy} disabled={value.name.trim() === ''}>
            {t('rooms.create')}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}

export function RoomSettings({ room, onClose }: { room: Stored<'room'>; onClose: () => void }): ReactNode {
  const { t } = useText()
  const edit = useRecordEdit('room', room)
  const archiving = useAction(() => updateRecord('room', room, { isArchived: true }).then(onClose))
  return (
    <Modal title={t('rooms.settings')} onClose={onClose}>
      <Form className="space-y-3" onSubmit={edit.save}>
        <RoomFields value={edit.value} set={edit.set} />
        <Problems refusal={archiving.refusal} />
        <div className="flex items-end gap-2">
          {!room.isArchived && (
            <Button icon={Archive} busy={archiving.busy} onClick={() => archiving.start()}>
              {t('rooms.archive')}
            </Button>
          )}
          <div className="min-w-0 grow">
            <EditBar edit={edit} />
          </div>
        </div>
      </Form>
    </Modal>
  )
}
