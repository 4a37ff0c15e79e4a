// Hand-offs in a repository of 50,000 files, in a team of 32, and in both at once.
import { execFileSync } from 'node:child_process'
import type { ModelCall } from '../e2e/support/script.ts'
import type { World } from '../e2e/support/world.ts'
import { type Figure, median } from './support/figures.ts'
import { grid, layered, seeded } from './support/plans.ts'
import { spanOf, timeCommand } from './support/runs.ts'

const FILES = 50_000
/** Short for a real model, and long enough to make a lane in. */
const LATENCY_MS = 4000

const random = seeded(1)

function largeRepository(world: World): string {
  const folder = world.createRepository('large')
  const files = Array.from({ length: FILES }, (_, file) => {
    const text = `${file}\n`.repeat(1 + random(200))
    return `M 644 inline p${random(40)}/d${random(50)}/f${file}.txt\ndata ${text.length}\n${text}`
  })
  const commit =
    'commit refs/heads/main\ncommitter Test <test@example.invalid> 0 +0000\ndata 0\nfrom refs/heads/main^0\n'
  execFileSync('git', ['fast-import', '--quiet'], { cwd: folder, env: world.env, input: commit + files.join('') })
  world.git('-C', folder, 'reset', '--hard', '--quiet')
  return folder
}

/** From each answer to the next request. */
function gapsIn(calls: readonly ModelCall[]): number[] {
  return calls.slice(1).map(({ at }, index) => at - (calls[index]?.answeredAt ?? 0))
}

/** Its time, against its four rounds of model calls. */
async function paceOfFan(world: World, folder: string): Promise<number> {
  const plan = world.put(`${folder}.json`, JSON.stringify(layered([1, 64, 1], 32)))
  await timeCommand(world, 'run', plan, '--workspace', folder, '--approve')
  return spanOf(world.model.calls.splice(0)) / (4 * LATENCY_MS)
}

export async function* large(world: World): AsyncIterable<Figure> {
  const { model } = world
  model.latencyMs = LATENCY_MS
  const [name, unit] = ['Fan 1-64-1, 32 members', '× floor'] as const
  yield { name: `${name}: time, floor 16 s`, value: await paceOfFan(world, world.workspace), unit, goal: 1.2 }

  const folder = largeRepository(world)
  const plan = world.put(`${folder}.json`, JSON.stringify(grid(1, 8, 3)))
  const start = performance.now()
  await timeCommand(world, 'run', plan, '--workspace', folder, '--approve')
  const calls = model.calls.splice(0)
  const gaps = gapsIn(calls)
  yield { name: '50,000 files: to the first request', value: (calls[0]?.at ?? 0) - start, unit: 'ms' }
  yield { name: '50,000 files: a hand-off', value: median(gaps), unit: 'ms' }
  yield { name: '50,000 files: the slowest hand-off', value: Math.max(...gaps), unit: 'ms' }
  yield { name: `${name}, 50,000 files: while its lanes are made`, value: await paceOfFan(world, folder), unit }
  yield { name: `${name}, 50,000 files: the next run`, value: await paceOfFan(world, folder), unit, goal: 1.2 }
}
