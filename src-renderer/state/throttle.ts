/** A pause is this many times as long as the drawing before it, so that a busy run cannot keep the page from the person. */
const PAUSE_PER_DRAWING = 2
/** No frame would show more than the least allows, and the most still feels immediate. */
const PAUSE_MS = { least: 12, most: 60 }

/** Calls `show` at once, and then no sooner than a pause after the last call, with only the latest value. */
export function throttle<Value extends object>(show: (value: Value) => void): (value: Value) => void {
  let isPausing = false
  let waiting: Value | undefined

  function flush(): void {
    const value = waiting
    waiting = undefined
    isPausing = value !== undefined
    if (!value) return
    const start = performance.now()
    show(value)
    // React draws in a microtask, which comes before this one.
    queueMicrotask(() => {
      const pauseMs = PAUSE_PER_DRAWING * (performance.now() - start)
      setTimeout(flush, Math.min(PAUSE_MS.most, Math.max(PAUSE_MS.least, pauseMs)))
    })
  }

  return (value) => {
    waiting = value
    if (!isPausing) flush()
  }
}
