import { useState } from 'react'
import { Refusal } from '#shared/problem.ts'

export interface Action<Args extends unknown[]> {
  start: (...args: Args) => void
  busy: boolean
  refusal?: Refusal
  dismiss: () => void
}

/** Something a person asks of the engine, with whether it is under way and why it last failed. */
export function useAction<Args extends unknown[]>(perform: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; refusal?: Refusal }>({ busy: false })
  const start = (...args: Args): void => {
    setState({ busy: true })
    perform(...args).then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, refusal: Refusal.from(error) }),
    )
  }
  return { ...state, start, dismiss: () => setState({ busy: false }) }
}
