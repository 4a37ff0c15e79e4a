// How a run's final checks are shared out among lanes.
import { checksOf } from '#shared/run/lookup.ts'
import type { Check, Run } from '#shared/run/run.ts'

/** Less work than this does not pay for cleaning another lane. */
const LEAST_SHARE_MS = 500

const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0)
const timesOf = (checks: Check[]): Map<string, number> => new Map(checks.map(({ command, ms }) => [command, ms]))

/**
 * The commands for each of at most `most` lanes, by how long they last took. Those of a task stay together, since one
 * may build what the next one tests. There are only as many lanes as have more to do of their own than they repeat.
 */
export function shareChecks({ tasks }: Pick<Run, 'tasks'>, most: number): string[][] {
  const landed = tasks.filter(({ state, verify }) => state === 'completed' && verify.length > 0)
  const lists = [...new Map(landed.map(({ verify }) => [JSON.stringify(verify), verify])).values()]
  const times = timesOf(landed.flatMap(checksOf).filter(({ purpose }) => purpose === 'verify'))
  const timeOf = (commands: Iterable<string>): number => sum([...commands].map((command) => times.get(command) ?? 0))

  const uses = [...Map.groupBy(lists.flat(), (command) => command).values()]
  const own = timeOf(uses.filter((use) => use.length === 1).flat())
  const preparing = sum([...timesOf(tasks.flatMap(({ attempt }) => attempt?.preparation ?? [])).values()])
  const repeated = preparing + timeOf(new Set(lists.flat())) - own
  const worthwhile = Math.max(1, Math.floor(own / Math.max(repeated, LEAST_SHARE_MS)))

  const shares = Array.from({ length: Math.min(most, lists.length, worthwhile) }, () => new Set<string>())
  for (const list of lists.toSorted((a, b) => timeOf(b) - timeOf(a))) {
    const lightest = shares.reduce((best, share) => (timeOf(share) < timeOf(best) ? share : best))
    for (const command of list) lightest.add(command)
  }
  return shares.map((share) => [...share]).filter((share) => share.length > 0)
}
