import { clsx } from 'clsx'
import { Popover } from 'radix-ui'
import type { ReactNode } from 'react'
import type { FieldType, Site } from '#shared/plan/fields.ts'
import { ignoreWhileComposing } from '../../components/ime.ts'
import { useText } from '../../text/use-text.ts'
import { CONTROLS } from './controls.ts'
import { useField } from './use-field.ts'

const CELL =
  'block h-8 w-full appearance-none truncate rounded-md border border-transparent px-1.5 text-left -outline-offset-1 hover:border-edge focus:bg-card disabled:border-transparent disabled:text-muted aria-invalid:border-bad [&_option]:bg-card'

/** A field in a table. One that does not fit on a line opens above the table. */
export function FieldCell({ site, type }: { site: Required<Site>; type: FieldType }): ReactNode {
  const { t } = useText()
  const { label: field, placeholder, value, disabled, fault } = useField(site)
  const control = CONTROLS[type]
  if (!control) return null
  const label = t('editor.table.cell', { field, name: site.name })
  const attributes = { 'aria-label': label, 'aria-invalid': fault !== '', title: fault || undefined, disabled }
  if (control.size !== 'tall') {
    return <control.View site={site} type={type} value={value} attributes={{ ...attributes, className: CELL }} />
  }
  const summary = ([value ?? []].flat() as string[]).filter(Boolean).join(', ')
  return (
    <Popover.Root>
      <Popover.Trigger
        aria-label={`${label}: ${summary}`}
        title={fault || summary}
        className={clsx(
          CELL,
          fault && 'border-bad!',
          disabled && 'text-muted',
          type === 'code' && 'font-mono text-code',
        )}
      >
        {summary || <span className="text-muted">—</span>}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          sideOffset={2}
          collisionPadding={8}
          onEscapeKeyDown={ignoreWhileComposing}
          className="floating max-h-96 w-88 space-y-1 overflow-y-auto p-2"
        >
          <control.View
            site={site}
            type={type}
            value={value}
            attributes={{ ...attributes, 'aria-label': field, placeholder, className: 'field w-full' }}
          />
          {fault && <p className="text-small text-bad">{fault}</p>}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
