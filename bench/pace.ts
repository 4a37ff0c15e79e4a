// What coordination costs: model calls, bytes, and time beyond what the model itself takes.
import type { World } from '../e2e/support/world.ts'
import { type Figure, median, repeat } from './support/figures.ts'
import { layered, leastRounds } from './support/plans.ts'
import { staging, timeCommand } from './support/runs.ts'

const LATENCY_MS = 500

const WORKLOADS = [
  { name: 'Chain of 12', widths: Array.from({ length: 12 }, () => 1), members: 3, goal: 1.08 },
  { name: 'Fan 1-24-1', widths: [1, 24, 1], members: 8, goal: 1.2 },
  { name: 'Uneven 40', widths: [1, 7, 3, 8, 2, 1, 9, 3, 5, 1], members: 4, goal: 1.1 },
]

export async function* pace(world: World): AsyncIterable<Figure> {
  world.model.latencyMs = LATENCY_MS
  for (const { name, widths, members, goal } of WORKLOADS) {
    const plan = layered(widths, members)
    const floorMs = leastRounds(widths, members) * LATENCY_MS
    const runs = await repeat(3, async () => {
      await timeCommand(world, ...staging(world, plan), '--approve')
      return world.model.calls.splice(0)
    })
    const calls = runs.flat()
    const tasks = runs.length * plan.tasks.length
    const spans = runs.map((own) => Math.max(...own.map(({ answeredAt = 0 }) => answeredAt)) - (own[0]?.at ?? 0))
    const kilobytes = calls.reduce((sum, { bytes }) => sum + bytes, 0) / 1000
    yield { name: `${name}: model calls a task`, value: calls.length / tasks, unit: 'calls', goal: 1 }
    yield { name: `${name}: requests a task`, value: kilobytes / tasks, unit: 'kB', goal: 20 }
    yield { name: `${name}: time, floor ${floorMs / 1000} s`, value: median(spans) / floorMs, unit: '× floor', goal }
  }
}
