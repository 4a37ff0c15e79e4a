// The controls of a form, each under its label.
import { clsx } from 'clsx'
import { type ComponentProps, type ReactNode, useId } from 'react'

interface Labels {
  label: string
  hint?: ReactNode
}

interface FieldProps extends Labels {
  /** A function gets the props that tie its one control to the label and the hint. Anything else names itself. */
  children: ReactNode | ((control: { id: string; 'aria-describedby': string }) => ReactNode)
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId()
  const isTied = typeof children === 'function'
  const Label = isTied ? 'label' : 'p'
  return (
    <div className="min-w-0 *:not-first:mt-1">
      <Label htmlFor={isTied ? id : undefined} className="block text-small font-semibold text-muted">
        {label}
      </Label>
      {isTied ? children({ id, 'aria-describedby': `${id}-hint` }) : children}
      <div id={`${id}-hint`} className="text-small text-muted empty:hidden">
        {hint}
      </div>
    </div>
  )
}

type Typed<Tag extends 'input' | 'textarea'> = Labels & ComponentProps<Tag> & { onText: (text: string) => void }

export function LineField({ label, hint, onText, className, ...props }: Typed<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <input
          autoComplete="off"
          {...control}
          {...props}
          onChange={(event) => onText(event.target.value)}
          className={clsx('field w-full', className)}
        />
      )}
    </Field>
  )
}

/** It grows with its text. */
export function TextField({ label, hint, onText, className, ...props }: Typed<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <textarea
          rows={1}
          {...control}
          {...props}
          onChange={(event) => onText(event.target.value)}
          className={clsx('field block field-sizing-content max-h-[45vh] w-full resize-none py-1.25', className)}
        />
      )}
    </Field>
  )
}

interface ChoiceFieldProps<Value extends string> {
  label: string
  title?: string
  value: Value
  /** Each a value and its name. */
  options: (readonly [Value, string])[]
  onChange: (value: Value) => void
}

export function ChoiceField<Value extends string>(props: ChoiceFieldProps<Value>): ReactNode {
  const { label, title, value, options, onChange } = props
  return (
    <Field label={label}>
      {(control) => (
        <select
          {...control}
          title={title}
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
    </Field>
  )
}

export function SearchField(props: { label: string; value: string; onText: (text: string) => void }): ReactNode {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      maxLength={200}
      value={props.value}
      onChange={(event) => props.onText(event.target.value)}
      className="field w-64 max-w-full min-w-0"
    />
  )
}
