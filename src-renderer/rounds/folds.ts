// Which tasks the graph draws as one card: a review or verification, its repairs and its later rounds.
import { isFinished } from '#shared/run/lookup.ts'
import { judgesWork, type Round, roundsOf } from '#shared/run/rounds.ts'
import type { Task } from '#shared/run/run.ts'

export interface Folds {
  /** By the id of the first round, whose card they share. Only where there is more than one round. */
  rounds: Map<string, Round[]>
  /** For each task in a fold, that id. A repair that two reviews share is in both folds, and is listed under the first. */
  hosts: Map<string, string>
}

const cache = new WeakMap<Task[], Folds>()

export function foldsOf(tasks: Task[]): Folds {
  const known = cache.get(tasks)
  if (known) return known
  const repeated = new Set(tasks.filter(judgesWork).map(({ derived }) => derived?.from))
  const rounds = new Map(
    tasks.filter(({ id }) => repeated.has(id)).map((first) => [first.id, roundsOf({ tasks }, first)]),
  )
  const hosts = new Map<string, string>()
  for (const [host, all] of rounds) for (const { id } of tasksIn(all)) hosts.set(id, hosts.get(id) ?? host)
  cache.set(tasks, { rounds, hosts })
  return { rounds, hosts }
}

/** One task for each card. A fold comes after what its first round came after, so a new round moves nothing. */
export function foldedTasks(tasks: Task[]): Task[] {
  const { hosts } = foldsOf(tasks)
  if (hosts.size === 0) return tasks
  const cardOf = (id: string): string => hosts.get(id) ?? id
  return tasks
    .filter(({ id }) => cardOf(id) === id)
    .map((task) => ({ ...task, dependsOn: [...new Set(task.dependsOn.map(cardOf))] }))
}

/** In the order in which they run. */
export function tasksIn(rounds: Round[]): Task[] {
  return rounds.flatMap(({ check, repairs }) => [check, ...repairs])
}

/** The task that speaks for a fold: one that is held up, else the next to finish, else the last round. */
export function foremostOf(rounds: Round[]): Task | undefined {
  const open = tasksIn(rounds).filter((task) => !isFinished(task))
  return open.find(({ state }) => state === 'blocked' || state === 'failed') ?? open[0] ?? rounds.at(-1)?.check
}

/** A finding that came back is not counted until it has gone again. */
export function countRepaired(rounds: Round[]): number {
  const fates = new Map(rounds.flatMap(({ findings }) => findings.map(({ finding, fate }) => [finding.id, fate])))
  return [...fates.values()].filter((fate) => fate === 'fixed').length
}
