// What a task costs the engine in a small plan and in a large one, with a model that answers at once.
import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { BRIDGE_FOLDER, type BridgeCalls, HOSTS_FOLDER } from '#shared/bridge-protocol.ts'
import { bridgeRpc } from '#shared/bridge-wire.ts'
import { connectLocally } from '#shared/local-socket.ts'
import { required } from '#shared/run/lookup.ts'
import { submit, write } from '../e2e/support/script.ts'
import type { World } from '../e2e/support/world.ts'
import type { Figure } from './support/figures.ts'
import { grid } from './support/plans.ts'
import { serve, type Served, untilFinished } from './support/served.ts'
import { cpuMsOf, megabytesOf } from './support/usage.ts'

const [WIDTH, MEMBERS] = [20, 8]
const [WARM_UP, TIMED] = [40, 120]

async function cpuMsATask(engine: Served, run: string, from: number): Promise<number> {
  await untilFinished(engine, run, from)
  const before = cpuMsOf(engine.pid)
  await untilFinished(engine, run, from + TIMED)
  return (cpuMsOf(engine.pid) - before) / TIMED
}

export async function* scale(world: World): AsyncIterable<Figure> {
  const costs: number[] = []
  for (const tasks of [200, 1000, 5000]) {
    await using engine = await serve(world)
    const run = await engine.startRun(grid(WIDTH, tasks / WIDTH, MEMBERS))
    const value = await cpuMsATask(engine, run, WARM_UP)
    await engine.call('discardRun', { run })
    costs.push(value)
    yield { name: `Plan of ${tasks.toLocaleString('en')}: engine CPU a task`, value, unit: 'ms' }
  }
  yield { name: 'Plan of 5,000 against 200', value: (costs.at(-1) ?? 0) / (costs[0] ?? 0), unit: '×', goal: 1.2 }
}

export async function* memory(world: World): AsyncIterable<Figure> {
  const dsh = required(world.bridgedPids()[0], 'a DSH')
  world.model.script = ({ task }) => {
    // The model looks through its earlier calls on each new one.
    world.model.calls.length = 0
    return [write(`${task.slice(-2)}/${task}.txt`), submit()]
  }
  {
    await using engine = await serve(world)
    const run = await engine.startRun(grid(WIDTH, 2000 / WIDTH, MEMBERS))
    for (const tasks of [500, 1000, 2000]) {
      const name = `After ${tasks.toLocaleString('en')} tasks`
      yield { name: `${name}: engine CPU a task`, value: await cpuMsATask(engine, run, tasks - TIMED), unit: 'ms' }
      yield { name: `${name}: engine memory`, value: megabytesOf(engine.pid), unit: 'MB', goal: 300 }
      yield { name: `${name}: DSH's memory`, value: megabytesOf(dsh), unit: 'MB' }
    }
    await sleep(2000)
  }
  yield { name: 'After 2,000 tasks: still held in DSH', value: await heldSessions(world), unit: 'sessions', goal: 0 }
}

/** Asks the bridge, in the name of the engine that has just ended. */
async function heldSessions({ dshHome, dataFolder }: World): Promise<number> {
  const [address = ''] = fs.globSync(path.join(dshHome, BRIDGE_FOLDER, HOSTS_FOLDER, '*.json'))
  const channel = required(await connectLocally(address), 'a bridge')
  const held = await bridgeRpc<BridgeCalls, object>(channel, {}).claim(hash('sha256', dataFolder))
  channel.close()
  return held.length
}
