// What the page does only in the desktop window.
import { useEffect } from 'react'
import { useSnapshotCopy } from '../state/snapshot.ts'

/** In Electron `focus()` neither shows nor raises the window, so a clicked notification would lead nowhere. */
export function letFocusRaiseWindow(): void {
  if (window.desktop) window.focus = window.desktop.comeForward
}

/** Tells the host once the engine's first answer is on screen, which is the self-test's proof. */
export function DrawnReport(): null {
  const isLoaded = useSnapshotCopy(({ value }) => value !== undefined)
  useEffect(() => {
    if (isLoaded) window.desktop?.reportDrawn()
  }, [isLoaded])
  return null
}
