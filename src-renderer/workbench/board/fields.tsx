// The labelled controls of a card's form and a todo's.
import { type ReactNode, useId } from 'react'
import { useSnapshot } from '../../state/snapshot.ts'
import { lastSegment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

interface FieldProps<Value> {
  label: string
  value: Value
  onChange: (value: Value) => void
}

function Labelled({ label, children }: { label: string; children: (id: string) => ReactNode }): ReactNode {
  const id = useId()
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block text-small font-semibold text-muted">
        {label}
      </label>
      {children(id)}
    </div>
  )
}

export function TextField({ label, value, onChange, hint }: FieldProps<string> & { hint?: string }): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <textarea
          id={id}
          rows={1}
          placeholder={hint}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          className="field block field-sizing-content max-h-60 w-full resize-none py-1.25"
        />
      )}
    </Labelled>
  )
}

/** An item a line. The engine trims them, and drops blank lines. */
export function LinesField({ value, onChange, ...props }: FieldProps<string[]> & { hint: string }): ReactNode {
  return <TextField {...props} value={value.join('\n')} onChange={(text) => onChange(text ? text.split('\n') : [])} />
}

export function DayField({ label, value, onChange }: FieldProps<string | undefined>): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <input
          id={id}
          type="date"
          max="9999-12-31"
          value={value ?? ''}
          onChange={(event) => onChange(event.target.value || undefined)}
          className="field w-full"
        />
      )}
    </Labelled>
  )
}

interface ChoiceProps<Value> extends FieldProps<Value> {
  choices: readonly Value[]
  nameOf: (choice: Value) => string
}

export function ChoiceField<Value extends string>({
  label,
  value,
  onChange,
  choices,
  nameOf,
}: ChoiceProps<Value>): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <select
          id={id}
          value={value}
          onChange={(event) => onChange(event.target.value as Value)}
          className="field w-full"
        >
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {nameOf(choice)}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  )
}

export function WorkspaceField({ value = '', onChange }: Omit<FieldProps<string | undefined>, 'label'>): ReactNode {
  const { t } = useText()
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  return (
    <ChoiceField
      label={t('board.field.workspace')}
      value={value}
      onChange={(path) => onChange(path || undefined)}
      choices={[...new Set(['', ...workspaces.map(({ path }) => path), value])]}
      nameOf={(path) => lastSegment(path) || t('board.field.noWorkspace')}
    />
  )
}
