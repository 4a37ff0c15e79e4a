// How much disk the lanes use, and giving it back.
import fs from 'node:fs'
import path from 'node:path'
import type { LaneUse } from '#shared/api/api.ts'
import { errorText } from '#shared/problem.ts'
import { Lane } from './lane.ts'
import type { LanePool } from './pool.ts'

export async function listLanes(pool: LanePool): Promise<LaneUse[]> {
  const uses: LaneUse[] = []
  for (const root of pool.roots()) {
    const state = pool.isInUse(root) ? 'in-use' : Lane.at(root) ? 'free' : 'unreadable'
    uses.push({ path: root, state, bytes: await bytesIn(root) })
  }
  return uses
}

/** Removes the free lanes. One that git cannot read stays, since nothing proves that its work is kept. */
export async function cleanLanes(pool: LanePool): Promise<LaneUse[]> {
  const failures = new Map<string, string>()
  for (const root of pool.roots()) {
    using lease = pool.leaseIfFree(root)
    await lease?.lane.remove().catch((error: unknown) => failures.set(root, errorText(error)))
  }
  return (await listLanes(pool)).map((use) => ({ ...use, failure: failures.get(use.path) }))
}

/** Links are not followed. A file that goes while we count is no fault. */
async function bytesIn(folder: string): Promise<number> {
  const entries = await fs.promises.readdir(folder, { withFileTypes: true }).catch(() => [])
  const sizeOf = (name: string): Promise<number> =>
    fs.promises.lstat(path.join(folder, name)).then(
      ({ size }) => size,
      () => 0,
    )
  const sizes = await Promise.all(entries.filter((entry) => !entry.isDirectory()).map(({ name }) => sizeOf(name)))
  for (const { name } of entries.filter((entry) => entry.isDirectory()))
    sizes.push(await bytesIn(path.join(folder, name)))
  return sizes.reduce((sum, size) => sum + size, 0)
}
