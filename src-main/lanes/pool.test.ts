import path from 'node:path'
import { expect, test } from 'vitest'
import { newRepository } from '../../e2e/support/repository.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { openRepository } from '../git/repository.ts'
import { LanePool } from './pool.ts'

async function newPool() {
  const { root, start } = newRepository()
  const held = new Set<string>()
  const [repository, pool] = [await openRepository(root), new LanePool(scratchFolder(), () => held)]
  const names = () => pool.roots().map((lane) => path.basename(lane))
  return { lease: (signal?: AbortSignal) => pool.lease(repository, start, { signal }), names, held, pool }
}

test('whoever waits while a lane is being made takes one that comes free, and no other is made', async () => {
  const { lease, names } = await newPool()
  const first = await lease()
  const [making, waiting] = [lease(), lease()]
  first[Symbol.dispose]()
  expect((await waiting).lane.root).toBe(first.lane.root)
  await making
  expect(names()).toEqual(['lane-1', 'lane-2'])
})

test('no lane is made for one who has stopped waiting, and those behind get theirs', async () => {
  const { lease, names } = await newPool()
  const stop = new AbortController()
  const leases = [lease(), lease(stop.signal), lease()]
  stop.abort()
  const outcomes = await Promise.allSettled(leases)
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled'])
  expect(names()).toEqual(['lane-1', 'lane-2'])
})

test('a lane that a run lets go is taken without waiting for the one that is being made', async () => {
  const { lease, held, pool } = await newPool()
  const first = await lease()
  held.add(first.lane.root)
  first[Symbol.dispose]()
  const [making, waiting] = [lease(), lease()]
  held.clear()
  pool.noteRunsChanged()
  expect((await Promise.race([making, waiting])).lane.root).toBe(first.lane.root)
  await making
})
