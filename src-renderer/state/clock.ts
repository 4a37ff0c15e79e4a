// One clock for all that counts time, so that however many do, they are drawn in one frame.
import { useSyncExternalStore } from 'react'

export const SECOND_MS = 1000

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

/** The time, rounded down to a whole step. While it runs, each step redraws the caller. */
export function useClock(isRunning: boolean, stepMs = SECOND_MS): number {
  return useSyncExternalStore(isRunning ? subscribe : standStill, () => Math.floor(Date.now() / stepMs) * stepMs)
}
