import { type ReactNode, useState } from 'react'
import { Button } from '../../components/button.tsx'
import { LineField } from '../../components/fields.tsx'
import { Form } from '../../components/form.tsx'
import { Modal } from '../../components/modal.tsx'
import { Problems } from '../../components/problems.tsx'
import { navigate } from '../../state/navigation.ts'
import { createRecord } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { useText } from '../../text/use-text.ts'
import { RoleField } from './role-field.tsx'

interface Closing {
  onClose: () => void
}

export function NewMemberDialog({ onClose }: Closing): ReactNode {
  const { t } = useText()
  const [role, setRole] = useState('engineer')
  const create = async (name: string): Promise<void> => {
    const { id } = await createRecord('member', { name, role: role.trim() || undefined })
    navigate({ screen: 'team', path: ['members', id] })
  }
  return (
    <NameDialog title={t('teams.add.members')} create={create} onClose={onClose}>
      <RoleField value={role} onText={setRole} />
    </NameDialog>
  )
}

export function NewTeamDialog({ onClose }: Closing): ReactNode {
  const { t } = useText()
  const [purpose, setPurpose] = useState('')
  return (
    <NameDialog
      title={t('teams.add.teams')}
      create={(name) => createRecord('team', { name, purpose })}
      onClose={onClose}
    >
      <LineField
        label={t('teams.team.purpose')}
        hint={t('teams.team.purposeHint')}
        value={purpose}
        onText={setPurpose}
      />
    </NameDialog>
  )
}

interface NameDialogProps extends Closing {
  title: string
  create: (name: string) => Promise<unknown>
  children: ReactNode
}

function NameDialog({ title, create, onClose, children }: NameDialogProps): ReactNode {
  const { t } = useText()
  const [name, setName] = useState('')
  const creating = useAction(() => create(name).then(onClose))
  return (
    <Modal title={title} onClose={onClose}>
      <Form className="space-y-3" onSubmit={() => creating.busy || creating.start()}>
        <LineField label={t('teams.name')} value={name} onText={setName} />
        {children}
        <Problems refusal={creating.refusal} />
        <div className="flex justify-end">
          <Button type="submit" look="primary" disabled={name.trim() === ''} busy={creating.busy}>
            {t('teams.add.confirm')}
          </Button>
        </div>
      </Form>
    </Modal>
  )
}
