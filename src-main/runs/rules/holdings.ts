// Which lanes and sessions the runs have a claim on.
import { isFinished, memberByName } from '#shared/run/lookup.ts'
import type { Run, Seat, Task } from '#shared/run/run.ts'

/** A cancelled task holds its lane until its work has been saved. */
export function needsShelving({ state, attempt }: Task): boolean {
  return state === 'cancelled' && attempt?.seat !== undefined && !attempt.shelved
}

/** Nothing more will happen to it. */
export function isSettled(run: Run): boolean {
  return (run.phase === 'delivered' || run.phase === 'discarded') && !run.tasks.some(needsShelving)
}

/** The seat that a member who keeps its context returns to. None if its last task is at a gate or was cancelled. */
export function keptSeat(run: Run, member: string): Seat | undefined {
  if (!memberByName(run, member).keepContext || run.tasks.every(isFinished)) return undefined
  const seated = run.tasks.filter(({ attempt }) => attempt?.member === member && attempt.seat)
  const last = seated.toSorted((a, b) => (a.attempt?.startedAt ?? 0) - (b.attempt?.startedAt ?? 0)).at(-1)
  const inUse = seated.some((task) => !isFinished(task) && task.attempt?.seat?.lane === last?.attempt?.seat?.lane)
  return last?.state === 'completed' && !inUse ? last.attempt?.seat : undefined
}

export function lanesHeldBy(run: Run): string[] {
  const atWork = run.tasks.filter((task) => !isFinished(task) || needsShelving(task)).map((task) => task.attempt?.seat)
  const kept = run.members.map((member) => keptSeat(run, member.name))
  return [...atWork, ...kept].flatMap((seat) => seat?.lane ?? [])
}
