import type { ModelCall } from '../../e2e/support/script.ts'
import type { World } from '../../e2e/support/world.ts'
import type { BenchPlan } from './plans.ts'

/** Runs the command line to its end, and gives the milliseconds that the whole process took. */
export async function timeCommand(world: World, ...args: string[]): Promise<number> {
  const start = performance.now()
  const { code, stderr } = await world.cli(...args)
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}: ${stderr}`)
  return performance.now() - start
}

/** From the first request to the last answer. */
export function spanOf(calls: ModelCall[]): number {
  return Math.max(...calls.map(({ answeredAt = 0 }) => answeredAt)) - (calls[0]?.at ?? 0)
}

let repositories = 0

/** The arguments that stage the plan in a repository of its own. */
export function staging(world: World, plan: BenchPlan): string[] {
  const folder = world.createRepository(`repository-${++repositories}`)
  return ['run', world.put(`${folder}.json`, JSON.stringify(plan)), '--workspace', folder]
}
