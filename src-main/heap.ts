// Left alone, V8 lets the heap of a long run grow to six times what is alive in it.

/** A changed flag voids the code caches that make a start quick. */
const STARTED_MS = 1500
const FLAGS = '--semi-space-growth-factor=1 --heap-growing-percent=50'

export function keepHeapSmall(): void {
  setTimeout(() => process.getBuiltinModule('node:v8').setFlagsFromString(FLAGS), STARTED_MS).unref()
}
