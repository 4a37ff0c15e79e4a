import { useState } from 'react'
import { OVERLAY } from '../state/shortcuts.ts'

/** For `onCloseAutoFocus`. Radix gives the focus back only to a trigger, which a dialog opened by a key has not. */
export function useFocusReturn(): (event: Event) => void {
  const [opener] = useState(document.activeElement)
  return (event) => {
    event.preventDefault()
    // This comes a moment after the closing, by when a quick key may have opened the next dialog.
    const isTaken = document.activeElement?.closest(OVERLAY)?.contains(opener) === false
    if (opener instanceof HTMLElement && !isTaken) opener.focus({ preventScroll: true })
  }
}
