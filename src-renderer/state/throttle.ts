/** Short enough to feel immediate, and long enough that a busy run cannot keep the page from hearing the person. */
const PAUSE_MS = 60

/** Calls `show` at once, and then no sooner than a pause after the last call, with only the latest value. */
export function throttle<Value extends object>(show: (value: Value) => void): (value: Value) => void {
  let isPausing = false
  let waiting: Value | undefined

  function flush(): void {
    const value = waiting
    waiting = undefined
    isPausing = value !== undefined
    if (!value) return
    show(value)
    // React draws in a microtask. Starting the pause after it leaves slow machines the same time to breathe.
    queueMicrotask(() => setTimeout(flush, PAUSE_MS))
  }

  return (value) => {
    waiting = value
    if (!isPausing) flush()
  }
}
