import { create } from 'zustand'

type Overlay = 'palette' | 'help'

export const useOverlay = create<{ open?: Overlay }>(() => ({}))

export function openOverlay(open: Overlay): void {
  useOverlay.setState({ open })
}

export function closeOverlay(): void {
  useOverlay.setState({ open: undefined })
}
