// Which lanes and sessions the runs have a claim on.
import { frontierOf, unshelved } from '#shared/run/frontier.ts'
import { attemptsOf, memberByName } from '#shared/run/lookup.ts'
import type { Run, Seat, Task } from '#shared/run/run.ts'

/** Nothing more will happen to it. */
export function isSettled(run: Run): boolean {
  return (run.phase === 'delivered' || run.phase === 'discarded') && frontierOf(run).shelving.length === 0
}

/** The seat that a member who keeps its context returns to. None if its last task is at a gate or was cancelled. */
export function keptSeat(run: Run, member: string): Seat | undefined {
  if (!memberByName(run, member).keepContext || frontierOf(run).isDone) return undefined
  const seated = run.tasks.flatMap(attemptsOf).filter((attempt) => attempt.member === member && attempt.seat)
  const last = seated.toSorted((a, b) => a.startedAt - b.startedAt).at(-1)
  return last?.endedAt !== undefined && last.handIns.at(-1)?.result === 'accepted' ? last.seat : undefined
}

/** The lanes in which some attempt has work that is neither landed nor saved. */
function lanesOccupiedBy(run: Run): string[] {
  const { shelving, tasks } = frontierOf(run)
  const attempts = [...shelving.flatMap(unshelved), ...tasks.map(({ attempt }) => attempt)]
  return attempts.flatMap((attempt) => attempt?.seat?.lane ?? [])
}

export const resultLaneName = (run: Run): string => `lane-result-${run.id}`

/** By path, and the lane of its result by name. */
export function lanesHeldBy(run: Run): string[] {
  return [
    resultLaneName(run),
    ...lanesOccupiedBy(run),
    ...run.members.flatMap((member) => keptSeat(run, member.name)?.lane ?? []),
  ]
}

/** A kept seat is no right to the lane: another of the member's tasks, or another run, may have moved in since. */
export function seatToReturnTo(run: Run, member: string, runs: readonly Run[]): Seat | undefined {
  const seat = keptSeat(run, member)
  return seat && !runs.flatMap(lanesOccupiedBy).includes(seat.lane) ? seat : undefined
}

/** Whether its lane can pass to another task the moment that it lands: no check or person has been there, and its member is not returning. */
export function leavesLaneAsItIs(run: Run, { verify, attempt }: Task): boolean {
  return verify.length === 0 && !!attempt && !attempt.wasTaken && !memberByName(run, attempt.member).keepContext
}
