// Reads what the first look at each screen needs while the window opens, in slices between which other calls get through.
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Engine } from '../engine/engine.ts'
import type { RunDigests } from '../store/run-digests.ts'

const SLICE_MS = 4

export async function readAhead({ driver, records, stopping: signal }: Engine, digests: RunDigests): Promise<void> {
  await driver.whenDriven()
  for (const kind of ['card', 'todo', 'entry'] as const) {
    await nextTurn(undefined, { signal })
    records.all(kind)
  }
  do await nextTurn(undefined, { signal })
  while (!digests.catchUp(SLICE_MS))
}
