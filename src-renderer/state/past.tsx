// Draws part of the page as it was. Inside the provider, the hooks that read a run and the clock give that moment's.
import { createContext, type ReactNode, use, useLayoutEffect, useState } from 'react'
import { createStore, useStore } from 'zustand'
import type { Run } from '#shared/run/run.ts'

interface Past {
  run: Run
  at: number
}

const PRESENT = createStore<Partial<Past>>(() => ({}))
// A store and not a value, so that a move of the scrubber redraws only the cards that it changes.
const PastStore = createContext(PRESENT)

export function PastProvider({ run, at, children }: Past & { children: ReactNode }): ReactNode {
  const [store] = useState(() => createStore<Partial<Past>>(() => ({ run, at })))
  useLayoutEffect(() => store.setState({ run, at }), [store, run, at])
  return <PastStore value={store}>{children}</PastStore>
}

/** Nothing may be acted on there. */
export function useIsPast(): boolean {
  return use(PastStore) !== PRESENT
}

/** In the present, `select` is given nothing. */
export function usePast<Part>(select: (past: Partial<Past>) => Part): Part {
  return useStore(use(PastStore), select)
}
