import { type ReactNode, useId } from 'react'

export function Labelled({ label, children }: { label: string; children: (id: string) => ReactNode }): ReactNode {
  const id = useId()
  return (
    <div className="flex min-w-0 grow basis-32 flex-col gap-1">
      <label htmlFor={id} className="text-small font-medium text-muted">
        {label}
      </label>
      {children(id)}
    </div>
  )
}

interface ChoiceProps<Value extends string> {
  label: string
  value: Value
  /** Each a value and its name. */
  options: (readonly [Value, string])[]
  hint?: string
  onChange: (value: Value) => void
}

export function Choice<Value extends string>({ label, value, options, hint, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <select
          id={id}
          title={hint}
          value={value}
          onChange={(event) => onChange(event.target.value as Value)}
          className="field w-full"
        >
          {options.map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  )
}
