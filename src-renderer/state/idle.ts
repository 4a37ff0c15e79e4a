// Work that nobody is waiting for.
import { startTransition, useEffect, useState } from 'react'

/** So that a page that is never idle gets there too. */
const LONGEST_WAIT_MS = 300

/** Returns a function that calls it off. */
export function whenIdle(chore: () => void): () => void {
  // Safari does not tell when it is idle.
  if (!('requestIdleCallback' in globalThis)) {
    const timer = setTimeout(chore, LONGEST_WAIT_MS)
    return () => clearTimeout(timer)
  }
  const request = requestIdleCallback(chore, { timeout: LONGEST_WAIT_MS })
  return () => cancelIdleCallback(request)
}

/** For what is out of sight. It is like `useDeferredValue`, whose drawing however may still hold up the next frame. */
export function useIdleValue<Value>(value: Value, initial: Value): Value {
  const [shown, show] = useState(initial)
  useEffect(() => whenIdle(() => startTransition(() => show(value))), [value])
  return shown
}
