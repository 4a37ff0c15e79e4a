// Which tasks can start now, on whom, and what holds back each of the others.
import { scopesOverlap } from '../plan/scope.ts'
import { frontierOf } from './frontier.ts'
import { pendingHandIn } from './lookup.ts'
import type { Run, Task } from './run.ts'

export type Hold = { kind: 'dependencies' | 'members'; names: string[] } | { kind: 'scope'; task: string }

interface Schedule {
  /** Most urgent first. They can all start together. */
  starts: { task: string; member: string }[]
  /** Approvals whose turn has come. They need no member. */
  approvals: string[]
  holds: Map<string, Hold>
}

export function schedule(run: Pick<Run, 'tasks'>): Schedule {
  const [frontier, result] = [frontierOf(run), scheduleNext(run)]
  for (const task of run.tasks.filter(({ state }) => state === 'pending')) {
    const names = frontier.awaitedBy(task)
    if (names.length > 0) result.holds.set(task.id, { kind: 'dependencies', names })
  }
  return result
}

/** The same, but silent on the tasks that wait for others, which in a large plan are nearly all. */
export function scheduleNext(run: Pick<Run, 'tasks'>): Schedule {
  const frontier = frontierOf(run)
  const moving = [...frontier.running]
  const busy = new Set(moving.filter((task) => !isLanding(task)).map((task) => task.attempt?.member))
  const result: Schedule = { starts: [], approvals: [], holds: new Map() }

  const ready: Task[] = []
  for (const task of frontier.tasks) {
    if (task.state !== 'pending' || frontier.awaitedBy(task).length > 0) continue
    if (task.kind === 'approval') result.approvals.push(task.id)
    else if (task.attempt && isLanding(task)) result.starts.push({ task: task.id, member: task.attempt.member })
    else ready.push(task)
  }
  if (ready.length === 0) return result

  const eligible = (task: Task): string[] => {
    if (task.attempt) return [task.attempt.member]
    const authors = task.reviews.map((id) => frontier.find(id)?.attempt?.member)
    return task.candidates.filter((name) => !authors.includes(name))
  }
  const awaited = new Set(ready.map(eligible).flatMap((names) => (names.length === 1 ? names : [])))

  for (const task of ready.toSorted((a, b) => frontier.urgencyOf(b) - frontier.urgencyOf(a))) {
    const names = eligible(task)
    const free = names.filter((name) => !busy.has(name))
    // A member whom another ready task cannot do without is taken last.
    const member = free.find((name) => !awaited.has(name)) ?? free[0]
    const rival = member === undefined ? undefined : moving.find((other) => writeTheSame(task, other))
    if (member === undefined) result.holds.set(task.id, { kind: 'members', names })
    else if (rival) result.holds.set(task.id, { kind: 'scope', task: rival.id })
    else {
      result.starts.push({ task: task.id, member })
      busy.add(member)
      moving.push(task)
    }
  }
  return result
}

/** A person has accepted its hand-in, so it needs its member no more. */
export function isLanding(task: Task): boolean {
  return pendingHandIn(task)?.approved === true
}

function writeTheSame(a: Task, b: Task): boolean {
  return a.kind !== 'review' && b.kind !== 'review' && scopesOverlap(a, b)
}
