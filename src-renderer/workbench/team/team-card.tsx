import { MessagesSquare, Pencil, Play, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import { rosterOf } from '#shared/workbench/teams.ts'
import { Button } from '../../components/button.tsx'
import { CommandMenu } from '../../components/command-controls.tsx'
import { EditBar } from '../../components/edit-bar.tsx'
import { LineField } from '../../components/fields.tsx'
import { Form } from '../../components/form.tsx'
import { Modal } from '../../components/modal.tsx'
import { editDraft } from '../../new-run/draft.ts'
import type { Command } from '../../state/commands.ts'
import { hrefOf } from '../../state/location.ts'
import { navigate } from '../../state/navigation.ts'
import { deleteRecord } from '../../state/records.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { Roster } from './roster.tsx'

interface TeamCardProps {
  team: Stored<'team'>
  everyone: Stored<'member'>[]
  rooms: Stored<'room'>[]
}

export function TeamCard({ team, everyone, rooms }: TeamCardProps): ReactNode {
  const { t } = useText()
  const [isEditing, setEditing] = useState(false)
  const { id, name, purpose } = team
  const roster = rosterOf(team, everyone)
  const commands: Command[] = [
    { id: `edit ${id}`, label: t('teams.team.edit'), icon: Pencil, perform: () => setEditing(true) },
    {
      id: `disband ${id}`,
      label: t('teams.disband.label'),
      icon: Trash2,
      confirmation: {
        question: t('teams.disband.question', { name }),
        consequence: t('teams.disband.consequence'),
        answer: t('teams.disband.label'),
      },
      perform: () => deleteRecord('team', team),
    },
  ]
  const startRun = (): void => {
    editDraft({ source: 'goal', team: id })
    navigate({ screen: 'new' })
  }
  const links =
    rooms.length > 0
      ? rooms.map((room) => ({ label: room.name, path: [room.id] }))
      : [{ label: t('teams.team.noRoom'), path: [] }]
  return (
    <section aria-label={name} className="space-y-3 rounded-lg border bg-card p-4">
      <header className="flex items-start justify-between gap-2">
        <div className="min-w-0">
          <h2 className="text-title font-semibold">{name}</h2>
          <p className="text-muted">{purpose}</p>
        </div>
        <CommandMenu label={t('teams.team.more', { name })} commands={commands} />
      </header>
      <Roster team={team} roster={roster} />
      <footer className="flex items-center gap-3 border-t pt-3">
        <div className="flex min-w-0 grow flex-wrap gap-x-3 gap-y-1">
          {links.map(({ label, path }) => (
            <a
              key={path.join()}
              href={hrefOf({ screen: 'rooms', path })}
              className="flex min-w-0 items-center gap-1.5 text-muted hover:text-ink hover:underline"
            >
              <MessagesSquare aria-hidden />
              <span className="truncate">{label}</span>
            </a>
          ))}
        </div>
        <Button icon={Play} disabled={roster.length === 0} onClick={startRun}>
          {t('teams.team.start')}
        </Button>
      </footer>
      {isEditing && <TeamDialog team={team} onClose={() => setEditing(false)} />}
    </section>
  )
}

function TeamDialog({ team, onClose }: { team: Stored<'team'>; onClose: () => void }): ReactNode {
  const { t } = useText()
  const edit = useRecordEdit('team', team)
  const { value, set } = edit
  return (
    <Modal title={team.name} onClose={onClose}>
      <Form className="space-y-3" onSubmit={edit.save}>
        <LineField label={t('teams.name')} value={value.name} onText={(name) => set({ name })} />
        <LineField
          label={t('teams.team.purpose')}
          hint={t('teams.team.purposeHint')}
          value={value.purpose}
          onText={(purpose) => set({ purpose })}
        />
        <input type="submit" hidden />
        <EditBar edit={edit} />
      </Form>
    </Modal>
  )
}
