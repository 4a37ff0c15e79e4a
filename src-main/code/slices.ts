// Long work on the engine's thread, cut up so that other calls are answered meanwhile.
import { setImmediate as nextTurn } from 'node:timers/promises'

const SLICE_MS = 8

/** `around` wraps each slice, as a transaction does. */
export async function inSlices<Item>(
  items: Iterable<Item>,
  each: (item: Item) => void,
  around = (slice: () => void): void => slice(),
): Promise<void> {
  const rest = items[Symbol.iterator]()
  let next = rest.next()
  const slice = (): void => {
    for (const end = performance.now() + SLICE_MS; !next.done && performance.now() < end; next = rest.next())
      each(next.value)
  }
  while (!next.done) {
    await nextTurn()
    around(slice)
  }
}
