// Takes the place of `node:timers/promises`, which a fake clock does not reach.
import { addAbortListener } from 'node:events'

export function setTimeout(ms: number, _value: undefined, { signal }: { signal: AbortSignal }): Promise<void> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(new Error('The wait was cut short')))
    globalThis.setTimeout(() => resolve(listener[Symbol.dispose]()), ms)
  })
}
