// A task's, a member's or the plan's own fields, one under another.
import { clsx } from 'clsx'
import { memo, type ReactNode } from 'react'
import { byName, fieldsOf, type FieldType, isBlank, type Site } from '#shared/plan/fields.ts'
import { fieldId } from '../state/attention.ts'
import { useEditor } from '../state/store.ts'
import { CONTROLS } from './controls.ts'
import { useField } from './use-field.ts'

/** No member works on an approval, so its other fields show only while they hold something. */
const OF_AN_APPROVAL = new Set(['id', 'title', 'kind', 'dependsOn', 'description', 'phase'])

export function FieldForm({ part, name, omit }: Site & { omit?: string }): ReactNode {
  const fields = fieldsOf(part).filter(([key]) => key !== omit)
  // The title leads, as on the card.
  const ordered = fields.toSorted(([a], [b]) => Number(b === 'title') - Number(a === 'title'))
  return (
    <div className="grid grid-cols-2 gap-x-2 gap-y-3">
      {ordered.map(([key, { type }]) => (
        <FieldRow key={key} part={part} name={name} field={key} type={type} />
      ))}
    </div>
  )
}

interface FieldRowProps extends Pick<Site, 'part' | 'name'> {
  field: string
  type: FieldType
}

const FieldRow = memo(function FieldRow({ part, name, field, type }: FieldRowProps): ReactNode {
  const site = { part, name, key: field }
  const { label, placeholder, value, disabled, fault } = useField(site)
  const control = CONTROLS[type]
  const isApproval = useEditor(({ plan }) => part === 'tasks' && byName(plan.tasks).get(name)?.kind === 'approval')
  if (!control || (isApproval && !OF_AN_APPROVAL.has(field) && isBlank(value) && !fault)) return null
  const id = fieldId(part, field)
  const faultId = `${id}-fault`
  const attributes = {
    id,
    'aria-label': label,
    'aria-invalid': fault !== '',
    'aria-describedby': fault ? faultId : undefined,
    placeholder: disabled ? undefined : placeholder,
    disabled,
    className: 'field w-full',
  }
  const isSwitch = type === 'switch'
  return (
    <div className={clsx('min-w-0', control.size !== 'half' && 'col-span-2')}>
      <div className={clsx('flex', isSwitch ? 'flex-row-reverse items-center justify-end gap-2' : 'flex-col gap-1')}>
        <label htmlFor={id} className={clsx('w-fit', !isSwitch && 'text-small font-semibold text-muted')}>
          {label}
        </label>
        <control.View site={site} type={type} value={value} attributes={attributes} />
      </div>
      {fault && (
        <p id={faultId} className="mt-1 text-small text-bad">
          {fault}
        </p>
      )}
    </div>
  )
})
