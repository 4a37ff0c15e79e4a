import { FolderOutput, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type EntryType, proposedSchema } from '#shared/workbench/library.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { Confirm } from '../../components/confirm.tsx'
import { CopyButton } from '../../components/copy-button.tsx'
import { EditBar } from '../../components/edit-bar.tsx'
import { Form } from '../../components/form.tsx'
import { Problems } from '../../components/problems.tsx'
import { Tick } from '../../components/tick.tsx'
import { createRecord, deleteRecord } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { EntryFields, mentionOf } from './entry-fields.tsx'
import { NEW, openInLibrary } from './places.ts'
import { SkillsDialog } from './skills-dialog.tsx'
import { useUnsavedEntry } from './use-unsaved-entry.ts'
import { WorkflowPlan } from './workflow-plan.tsx'

const BLANK = { ...proposedSchema.parse({ type: 'rule', title: '-', text: '-' }), title: '', text: '' }

export function NewEntry({ type }: { type: EntryType }): ReactNode {
  const { t } = useText()
  const [value = { ...BLANK, type }, setValue] = useUnsavedEntry(NEW)
  const leave = (open?: string): void => {
    openInLibrary(open, { replace: true })
    setValue(undefined)
  }
  const adding = useAction(async () => leave((await createRecord('entry', value)).id))
  return (
    <Form className="space-y-3" onSubmit={() => adding.busy || adding.start()}>
      <h2 className="flex h-8 items-center text-title font-semibold">{t('library.newTitle')}</h2>
      <EntryFields takesFocus value={value} onChange={(changes) => setValue({ ...value, ...changes })} />
      <Problems refusal={adding.refusal} />
      <div className="flex justify-end gap-2">
        <Button look="quiet" onClick={() => leave()}>
          {t('ui.common.cancel')}
        </Button>
        <Button type="submit" look="primary" busy={adding.busy}>
          {t('library.add')}
        </Button>
      </div>
    </Form>
  )
}

export function EntryEditor({ entry }: { entry: Stored<'entry'> }): ReactNode {
  const { t } = useText()
  const edit = useRecordEdit('entry', entry)
  const [isExporting, setExporting] = useState(false)
  const deleting = useAction(() => deleteRecord('entry', entry).then(() => openInLibrary(undefined, { replace: true })))
  const mention = mentionOf(entry.title)
  return (
    <div className="space-y-3">
      <div className="flex h-8 items-center gap-1">
        <h2 className="min-w-0 grow truncate text-title font-semibold">{entry.title}</h2>
        <CopyButton label={t('library.copyMention', { mention })} text={mention} />
        {entry.type === 'skill' && (
          <IconButton icon={FolderOutput} label={t('library.skills.exportOne')} onClick={() => setExporting(true)} />
        )}
        <Confirm
          question={t('library.delete.question', { title: entry.title })}
          consequence={t('library.delete.consequence')}
          answer={t('library.delete.label')}
          onConfirm={deleting.start}
        >
          <IconButton icon={Trash2} label={t('library.delete.label')} />
        </Confirm>
      </div>
      <Problems refusal={deleting.refusal} />
      <Form className="space-y-3" onSubmit={edit.save}>
        <EntryFields value={edit.value} onChange={edit.set} />
        {entry.folder && <p className="text-small text-muted">{t('library.folder', { folder: entry.folder })}</p>}
        <Tick checked={edit.value.isEnabled} onTick={(isEnabled) => edit.set({ isEnabled })}>
          {t('library.field.isEnabled')}
        </Tick>
        <EditBar edit={edit} />
        {/* A form of several fields takes Enter only if it has a button to submit. */}
        <button type="submit" hidden aria-label={t('records.save')} />
      </Form>
      {edit.value.type === 'workflow' && <WorkflowPlan entry={edit.value} />}
      {isExporting && <SkillsDialog exported={[entry.id]} onClose={() => setExporting(false)} />}
    </div>
  )
}
