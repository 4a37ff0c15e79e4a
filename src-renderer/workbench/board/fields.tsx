// The controls that a card's form and a todo's add to the usual ones.
import type { ReactNode } from 'react'
import { ChoiceField, LineField, TextField } from '../../components/fields.tsx'
import { useSnapshot } from '../../state/snapshot.ts'
import { lastSegment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

interface FieldProps<Value> {
  label: string
  value: Value
  onChange: (value: Value) => void
}

/** An item a line. The engine trims them, and drops blank lines. */
export function LinesField({ value, onChange, ...props }: FieldProps<string[]> & { placeholder: string }): ReactNode {
  return <TextField {...props} value={value.join('\n')} onText={(text) => onChange(text ? text.split('\n') : [])} />
}

export function DayField({ label, value = '', onChange }: FieldProps<string | undefined>): ReactNode {
  return (
    <LineField label={label} type="date" max="9999-12-31" value={value} onText={(day) => onChange(day || undefined)} />
  )
}

export function WorkspaceField({ value = '', onChange }: Omit<FieldProps<string | undefined>, 'label'>): ReactNode {
  const { t } = useText()
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const paths = new Set(['', ...workspaces.map(({ path }) => path), value])
  return (
    <ChoiceField
      label={t('board.field.workspace')}
      value={value}
      onChange={(path) => onChange(path || undefined)}
      options={[...paths].map((path) => [path, lastSegment(path) || t('board.field.noWorkspace')])}
    />
  )
}
