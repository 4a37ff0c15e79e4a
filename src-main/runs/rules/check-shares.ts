// How a run's final checks are shared out among lanes.
import { checksOf } from '#shared/run/lookup.ts'
import type { Check, Run } from '#shared/run/run.ts'
import { sum } from '#shared/sum.ts'

/** Less work than this does not pay for cleaning another lane. */
const LEAST_SHARE_MS = 500

const timesOf = (checks: Check[]): Map<string, number> => new Map(checks.map(({ command, ms }) => [command, ms]))

/**
 * The commands for each of at most `most` lanes, by how long they last took. Those of a task stay together, since one
 * may build what the next one tests. There are only as many lanes as have more to do of their own than they repeat.
 */
export function shareChecks(
  { tasks, prepare, setup }: Pick<Run, 'tasks' | 'prepare' | 'setup'>,
  most: number,
): string[][] {
  const landed = tasks.filter(({ state, verify }) => state === 'completed' && verify.length > 0)
  const lists = [...new Map(landed.map(({ verify }) => [JSON.stringify(verify), verify])).values()]
  const times = timesOf(landed.flatMap(checksOf).filter(({ purpose }) => purpose === 'verify'))
  const timeOf = (commands: Iterable<string>): number => sum([...commands].map((command) => times.get(command) ?? 0))

  const longestFirst = lists.toSorted((a, b) => timeOf(b) - timeOf(a))
  const uses = [...Map.groupBy(lists.flat(), (command) => command)]
  const shared = uses.flatMap(([command, { length }]) => (length > 1 ? command : []))
  const unshareable = new Set([...shared, ...setup.exclusive])
  // The longest may hold a cold build, which every clean lane would repeat.
  const own = longestFirst
    .slice(1)
    .flat()
    .filter((command) => !unshareable.has(command))
  // A warm lane ran none of these, so what they cost is not known.
  const preparing = timesOf(tasks.flatMap(({ attempt }) => attempt?.preparation ?? []))
  const repeated = timeOf(shared) + sum(prepare.map((command) => preparing.get(command) ?? Infinity))
  const worthwhile = 1 + Math.floor(timeOf(own) / Math.max(repeated, LEAST_SHARE_MS))

  // A time is negative if the clock was set back.
  const shares = Array.from({ length: Math.max(1, Math.min(most, lists.length, worthwhile)) }, () => new Set<string>())
  for (const list of longestFirst) {
    const lightest = shares.reduce((best, share) => (timeOf(share) < timeOf(best) ? share : best))
    for (const command of list) lightest.add(command)
  }
  return shares.map((share) => [...share]).filter((share) => share.length > 0)
}
