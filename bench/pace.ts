// What coordination costs: model calls, bytes, and time beyond what the model itself takes.
import fs from 'node:fs'
import path from 'node:path'
import { type ModelCall, read, type Script, submit, writeAndSubmit } from '../e2e/support/script.ts'
import type { World } from '../e2e/support/world.ts'
import { type Figure, median, repeat } from './support/figures.ts'
import { grid, layered, leastRounds } from './support/plans.ts'
import { repeatedShare } from './support/prefixes.ts'
import { spanOf, staging, timeCommand } from './support/runs.ts'

const LATENCY_MS = 500
const CHECK_MS = 4000

const WORKLOADS = [
  { name: 'Chain of 12', widths: Array.from({ length: 12 }, () => 1), members: 3, goal: 1.08 },
  { name: 'Fan 1-24-1', widths: [1, 24, 1], members: 8, goal: 1.2 },
  { name: 'Uneven 40', widths: [1, 7, 3, 8, 2, 1, 9, 3, 5, 1], members: 4, goal: 1.1 },
]

/** As many tool calls, and nothing to commit: what is left is nearly all DSH's own time. */
const readAndSubmit: Script = () => [read('README.md'), submit()]

export async function* pace(world: World): AsyncIterable<Figure> {
  world.model.latencyMs = LATENCY_MS
  for (const { name, widths, members, goal } of WORKLOADS) {
    const plan = layered(widths, members)
    const floorMs = leastRounds(widths, members) * LATENCY_MS
    const play = async (script: Script): Promise<ModelCall[]> => {
      world.model.script = script
      await timeCommand(world, ...staging(world, plan), '--approve')
      return world.model.calls.splice(0)
    }
    const pairs = await repeat(3, async () => ({ idle: await play(readAndSubmit), real: await play(writeAndSubmit) }))
    const runs = pairs.map(({ real }) => real)
    const calls = runs.flat()
    const tasks = runs.length * plan.tasks.length
    const kilobytes = calls.reduce((sum, { bytes }) => sum + bytes, 0) / 1000
    yield { name: `${name}: model calls a task`, value: calls.length / tasks, unit: 'calls', goal: 1 }
    yield { name: `${name}: requests a task`, value: kilobytes / tasks, unit: 'kB', goal: 20 }
    yield { name: `${name}: repeats an earlier prefix`, value: median(runs.map(repeatedShare)), unit: '%' }
    yield {
      name: `${name}: time, floor ${floorMs / 1000} s`,
      value: median(runs.map(spanOf)) / floorMs,
      unit: '× floor',
      goal,
    }
    const idle = median(pairs.map((pair) => spanOf(pair.idle))) / floorMs
    yield { name: `${name}: the same with nothing to land`, value: idle, unit: '× floor' }
  }
  yield await slowChecks(world)
  yield await gitProcesses(world)
}

async function slowChecks(world: World): Promise<Figure> {
  const plan = grid(8, 1, 8)
  for (const task of plan.tasks) task.verify = `sleep ${CHECK_MS / 1000}`
  await timeCommand(world, ...staging(world, plan), '--approve')
  const floorMs = LATENCY_MS + CHECK_MS
  const value = (performance.now() - (world.model.calls.splice(0)[0]?.at ?? 0)) / floorMs
  return { name: `8 slow checks: time to the exit, floor ${floorMs / 1000} s`, value, unit: '× floor', goal: 1.4 }
}

/** A count, which a busy machine does not change. */
async function gitProcesses(world: World): Promise<Figure> {
  const plan = layered([1, 24, 1], 8)
  const args = staging(world, plan)
  world.env.GIT_TRACE = path.join(world.root, 'git.log')
  await timeCommand(world, ...args, '--approve')
  const started = fs.readFileSync(world.env.GIT_TRACE, 'utf8').split('trace: built-in:').length - 1
  return { name: 'Fan 1-24-1: git, a task', value: started / plan.tasks.length, unit: 'processes' }
}
