// One clock for all that counts time, so that the page is drawn at most once a second however many there are.
import { useSyncExternalStore } from 'react'

const SECOND_MS = 1000

const listeners = new Set<() => void>()
let timer: ReturnType<typeof setInterval> | undefined

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  timer ??= setInterval(() => listeners.forEach((tell) => tell()), SECOND_MS)
  return () => {
    listeners.delete(listener)
    if (listeners.size > 0) return
    clearInterval(timer)
    timer = undefined
  }
}

const standStill = (): (() => void) => () => {}

/** Redraws only when what `select` makes of the time changes. The time is in whole seconds. */
export function useClock<Part>(select: (now: number) => Part, isRunning: boolean): Part {
  return useSyncExternalStore(isRunning ? subscribe : standStill, () =>
    select(Math.floor(Date.now() / SECOND_MS) * SECOND_MS),
  )
}
