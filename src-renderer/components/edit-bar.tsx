import type { ReactNode } from 'react'
import type { RecordKind } from '#shared/workbench/records.ts'
import type { RecordEdit } from '../state/use-record-edit.ts'
import { useText } from '../text/use-text.ts'
import { Button } from './button.tsx'
import { Banner } from './layout.tsx'
import { Problems } from './problems.tsx'

/** The foot of a record's form: save and revert, or the choice between two versions. */
export function EditBar<Kind extends RecordKind>({ edit }: { edit: RecordEdit<Kind> }): ReactNode {
  const { t } = useText()
  if (edit.clashes.length > 0) {
    const choices = (['mine', 'theirs'] as const).map((keep) => (
      <Button key={keep} onClick={() => edit.settle(keep)}>
        {t(`records.keep.${keep}`)}
      </Button>
    ))
    return (
      <Banner status="needs" title={t('records.clashTitle')} action={<div className="flex gap-2">{choices}</div>}>
        {edit.clashes.map(({ field, theirs }) => (
          <p key={field} className="mt-1 max-h-40 overflow-auto whitespace-pre-wrap">
            {inWords(theirs) || '—'}
          </p>
        ))}
      </Banner>
    )
  }
  return (
    <div className="space-y-2">
      <Problems refusal={edit.refusal} />
      <div className="flex justify-end gap-2">
        <Button look="quiet" disabled={!edit.isDirty} onClick={edit.revert}>
          {t('records.revert')}
        </Button>
        <Button look="primary" disabled={!edit.isDirty} busy={edit.busy} onClick={edit.save}>
          {t('records.save')}
        </Button>
      </div>
    </div>
  )
}

function inWords(value: unknown): string {
  if (typeof value === 'object')
    return Object.values(value ?? {})
      .map(inWords)
      .filter(Boolean)
      .join(', ')
  return typeof value === 'string' ? value : JSON.stringify(value)
}
