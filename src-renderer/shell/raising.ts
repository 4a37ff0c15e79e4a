// A run that is sent from DSH is opened at once, unless leaving would lose something that the person is writing.
import { create } from 'zustand'
import { onChange } from '../engine/connection.ts'
import { navigate, useLocation } from '../state/navigation.ts'

/** The run that is offered instead. */
export const useRaised = create<{ run?: string }>(() => ({}))

export function followRaisedRuns(): void {
  const typedIn = new Set<HTMLInputElement | HTMLTextAreaElement>()
  document.addEventListener('input', ({ target }) => {
    for (const field of typedIn) if (!field.isConnected) typedIn.delete(field)
    const isText = target instanceof HTMLInputElement && target.type === 'text'
    if (isText || target instanceof HTMLTextAreaElement) typedIn.add(target)
  })
  const isWriting = (): boolean =>
    document.querySelector('dialog[open], [role="dialog"]') !== null ||
    typedIn.values().some((field) => field.isConnected && field.value.trim() !== '')

  onChange((change) => {
    if (change.type !== 'raise') return
    const here = useLocation.getState()
    if (here.screen === 'run' && here.run === change.run) return
    if (isWriting()) useRaised.setState({ run: change.run })
    else openRaised(change.run)
  })
}

export function openRaised(run: string): void {
  useRaised.setState({ run: undefined })
  navigate({ screen: 'run', run })
}
