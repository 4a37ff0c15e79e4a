// The few tasks of a run that anything can happen to next. `fold` hands this on from each state to the next,
// so a decision in a plan of thousands looks at no more tasks than one in a plan of ten.
import { remainingPaths } from '../plan/graph.ts'
import { attemptsOf, isFinished, required } from './lookup.ts'
import type { Attempt, Run, Task } from './run.ts'

/** What holds until the plan is changed. */
class Shape {
  readonly positions: Map<string, number>
  readonly dependents = new Map<string, string[]>()
  readonly urgency: Map<string, number>
  /** Of each attempt that has been asked for, its task. */
  readonly owners = new Map<string, string>()

  constructor(tasks: readonly Task[]) {
    this.positions = new Map(tasks.map(({ id }, position) => [id, position]))
    this.urgency = remainingPaths(tasks)
    for (const { id } of tasks) this.dependents.set(id, [])
    for (const { id, dependsOn } of tasks) for (const before of dependsOn) this.dependents.get(before)?.push(id)
  }
}

const frontiers = new WeakMap<readonly Task[], Frontier>()

export function frontierOf({ tasks }: Pick<Run, 'tasks'>): Frontier {
  return (
    frontiers.get(tasks) ??
    new Frontier(
      tasks,
      new Shape(tasks),
      tasks.map(({ id }) => id),
    )
  )
}

class Frontier {
  /** In the plan's order: all but the finished ones, and those that have not begun and wait for another. */
  readonly tasks: Task[]
  readonly running: Task[]
  readonly #all: readonly Task[]
  readonly #shape: Shape
  readonly #subsets = new Map<(task: Task) => boolean, Task[]>()
  readonly #totals = new Map<(task: Task) => number | boolean, number>()

  constructor(all: readonly Task[], shape: Shape, candidates: string[]) {
    this.#all = all
    this.#shape = shape
    this.tasks = this.#inOrder(candidates).filter((task) => this.#belongs(task))
    this.running = this.tasks.filter(({ state }) => state === 'running')
    frontiers.set(all, this)
  }

  /** Of all the run's tasks. Every `test` is kept up to date from then on, so it must be a function with a name. */
  where(test: (task: Task) => boolean): Task[] {
    const subset = this.#subsets.get(test) ?? this.#all.filter(test)
    this.#subsets.set(test, subset)
    return subset
  }

  /** Over all the run's tasks, and kept up to date in the same way. */
  total(measure: (task: Task) => number | boolean): number {
    const total = this.#totals.get(measure) ?? sum(this.#all, measure)
    this.#totals.set(measure, total)
    return total
  }

  get isDone(): boolean {
    return this.total(isFinished) === this.#all.length
  }

  /** The tasks that have an `unshelved` attempt. */
  get shelving(): Task[] {
    return this.where(isShelving)
  }

  find(id: string): Task | undefined {
    return this.#all[this.#shape.positions.get(id) ?? -1]
  }

  ownerOf(attempt: string): Task | undefined {
    const known = this.#shape.owners.get(attempt)
    const hasIt = (task: Task): boolean => attemptsOf(task).some(({ id }) => id === attempt)
    const owner = known === undefined ? (this.tasks.find(hasIt) ?? this.#all.find(hasIt)) : this.find(known)
    if (owner) this.#shape.owners.set(attempt, owner.id)
    return owner
  }

  /** The tasks that it depends on and that are not finished. */
  awaitedBy({ dependsOn }: Task): string[] {
    return dependsOn.filter((id) => !isFinished(this.find(id) ?? { state: 'pending' }))
  }

  dependentsOf(tasks: readonly Task[]): Task[] {
    return this.#inOrder(tasks.flatMap(({ id }) => this.#shape.dependents.get(id) ?? []))
  }

  /** How many tasks lie on the longest chain that starts with it. */
  urgencyOf({ id }: Task): number {
    return this.#shape.urgency.get(id) ?? 0
  }

  /** The run's tasks with these in the places of their earlier selves. None may have changed its dependencies. */
  replace(changed: readonly Task[]): Task[] {
    const all = [...this.#all]
    for (const task of changed) all[required(this.#shape.positions.get(task.id), `task ${task.id}`)] = task
    const before = changed.flatMap(({ id }) => this.find(id) ?? [])
    const turned = changed.filter((task) => isFinished(task) !== isFinished(this.find(task.id) ?? task))
    const candidates = [...this.tasks, ...changed, ...this.dependentsOf(turned)].map(({ id }) => id)
    const next = new Frontier(all, this.#shape, candidates)
    for (const [test, subset] of this.#subsets)
      next.#subsets.set(test, next.#inOrder([...subset, ...changed].map(({ id }) => id)).filter(test))
    for (const [measure, total] of this.#totals)
      next.#totals.set(measure, total - sum(before, measure) + sum(changed, measure))
    return all
  }

  #inOrder(ids: string[]): Task[] {
    const positions = [...new Set(ids)].map((id) => this.#shape.positions.get(id) ?? -1)
    return positions.toSorted((a, b) => a - b).map((position) => required(this.#all[position], 'a task'))
  }

  #belongs(task: Task): boolean {
    if (isFinished(task)) return false
    return task.state !== 'pending' || task.attempt !== undefined || this.awaitedBy(task).length === 0
  }
}

export function findAttempt(run: Run, id: string): { task: Task; attempt: Attempt } | undefined {
  const task = frontierOf(run).ownerOf(id)
  const attempt = task && attemptsOf(task).find((one) => one.id === id)
  return task && attempt && { task, attempt }
}

function sum(tasks: readonly Task[], measure: (task: Task) => number | boolean): number {
  return tasks.reduce((total, task) => total + Number(measure(task)), 0)
}

function isShelving(task: Task): boolean {
  return unshelved(task).length > 0
}

/** Attempts that were given up, or in whose lane a person may have gone on working. Each holds its lane until its work has been saved. */
export function unshelved(task: Task): Attempt[] {
  const { state, attempt, earlier } = task
  const abandoned = state === 'cancelled' || (state === 'completed' && attempt?.wasTaken) ? attemptsOf(task) : earlier
  return abandoned.filter(({ seat, shelved }) => seat && !shelved)
}
