import { useState } from 'react'

/** For `onCloseAutoFocus`. Radix gives the focus back only to a trigger, which a dialog opened by a key has not. */
export function useFocusReturn(): (event: Event) => void {
  const [opener] = useState(document.activeElement)
  return (event) => {
    event.preventDefault()
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true })
  }
}
