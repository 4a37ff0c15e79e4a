import type { ComponentProps, KeyboardEvent, ReactNode } from 'react'
import { isComposing } from './ime.ts'

interface TextBoxProps extends ComponentProps<'textarea'> {
  label: string
  onText: (text: string) => void
  /** With this, a new line takes Shift+Enter. */
  onEnter?: () => void
  onEscape?: () => void
}

/** A field for a few sentences, which grows with them. */
export function TextBox({ label, onText, onEnter, onEscape, ...props }: TextBoxProps): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const handle = event.key === 'Escape' ? onEscape : event.key === 'Enter' && !event.shiftKey && onEnter
    if (!handle || isComposing(event.nativeEvent)) return
    event.preventDefault()
    if (!event.repeat) handle()
  }
  return (
    <textarea
      aria-label={label}
      placeholder={label}
      rows={1}
      {...props}
      onChange={(event) => onText(event.target.value)}
      onKeyDown={onKeyDown}
      className="field block field-sizing-content max-h-32 w-full min-w-0 resize-none py-1.25"
    />
  )
}
