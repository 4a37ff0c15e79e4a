import type { FieldType, Site } from '#shared/plan/fields.ts'

export interface ControlProps {
  site: Required<Site>
  type: FieldType
  value: unknown
  /** For the element that takes the keyboard. */
  attributes: {
    id?: string
    'aria-label': string
    'aria-invalid'?: boolean
    'aria-describedby'?: string
    title?: string
    placeholder?: string
    disabled: boolean
    className: string
  }
}
