import { setTimeout as sleep } from 'node:timers/promises'

type Falsy = undefined | null | false | 0 | ''

/** The first truthy value that `probe` gives. `what` completes "Timed out waiting for …". */
export async function until<Value>(
  probe: () => Value | Falsy | Promise<Value | Falsy>,
  what: string,
  limitMs = 60_000,
): Promise<Value> {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(10)) {
    const value = await probe()
    if (value) return value
  }
  throw new Error(`Timed out waiting for ${what}`)
}
