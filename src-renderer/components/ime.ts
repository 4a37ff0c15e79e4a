// While an input method composes text, Enter picks a candidate and Escape drops it. Neither is meant for us.

/** Safari ends the composition before the key arrives, and marks the key only by this code. */
const IME_KEY_CODE = 229

export function isComposing(event: KeyboardEvent): boolean {
  // oxlint-disable-next-line typescript/no-deprecated
  return event.isComposing || event.keyCode === IME_KEY_CODE
}

/** Stops a form from being submitted, or a dialog from closing, by a key that belongs to the input method. */
export function ignoreWhileComposing(event: KeyboardEvent): void {
  if (isComposing(event) && (event.key === 'Enter' || event.key === 'Escape')) event.preventDefault()
}
