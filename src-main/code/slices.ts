// A long loop, cut up so that its thread answers other calls meanwhile.
import { setImmediate as nextTurn } from 'node:timers/promises'

const ITEMS_A_SLICE = 2000

export async function inSlices<Item>(items: Iterable<Item>, each: (item: Item) => void): Promise<void> {
  let count = 0
  for (const item of items) {
    each(item)
    if (++count % ITEMS_A_SLICE === 0) await nextTurn()
  }
}
