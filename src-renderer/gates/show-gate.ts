import { navigate } from '../state/navigation.ts'

/** Gives the keyboard to the gate's card: where it is on screen, or else in the Inbox. */
export function showGate(gate: string): void {
  const card = document.querySelector<HTMLElement>(`[data-gate="${CSS.escape(gate)}"]`)
  if (!card?.checkVisibility()) return navigate({ screen: 'inbox', gate })
  card.focus({ preventScroll: true })
  card.scrollIntoView({ block: 'nearest' })
}
