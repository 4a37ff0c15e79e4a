import type { ReactNode } from 'react'
import { ignoreWhileComposing } from './ime.ts'

interface FormProps {
  onSubmit: () => void
  className?: string
  children: ReactNode
}

export function Form({ onSubmit, className, children }: FormProps): ReactNode {
  return (
    <form
      noValidate
      className={className}
      onKeyDownCapture={(event) => ignoreWhileComposing(event.nativeEvent)}
      onSubmit={(event) => {
        event.preventDefault()
        // React bubbles events out of a portal, so a dialog's form would also submit the form that opened it.
        event.stopPropagation()
        onSubmit()
      }}
    >
      {children}
    </form>
  )
}
