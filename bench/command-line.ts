// Short commands, from the start of the process to its exit, with no engine running beforehand.
import type { World } from '../e2e/support/world.ts'
import { type Figure, median, repeat } from './support/figures.ts'
import { grid } from './support/plans.ts'
import { staging, timeCommand } from './support/runs.ts'

export async function* commandLine(world: World): AsyncIterable<Figure> {
  const figure = async (name: string, take: () => Promise<number>, goal?: number): Promise<Figure> => ({
    name: `Command line: ${name}`,
    value: median(await repeat(5, take)),
    unit: 'ms',
    goal,
  })
  yield figure('--help', () => timeCommand(world, '--help'), 200)
  yield figure('stage 10 tasks', () => timeCommand(world, ...staging(world, grid(5, 2))))
  yield figure('stage 200 tasks', () => timeCommand(world, ...staging(world, grid(10, 20))))
  yield figure('status of 200 tasks', () => timeCommand(world, 'status'), 200)
  yield figure('deliver 10 tasks', async () => {
    await timeCommand(world, ...staging(world, grid(5, 2)), '--approve')
    const { id } = (await world.cli('status', '--json')).json<{ id: string }>()
    return timeCommand(world, 'deliver', id)
  })
}
