// Where each member of a run stands, from the tasks that it has worked on.
import type { Route } from '#shared/dsh.ts'
import type { Member } from '#shared/plan/plan.ts'
import { resolveRoute } from '#shared/plan/route.ts'
import { moneyOf } from '#shared/run/budget.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import { tokensIn, usageOfAttempts } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { useConnection } from '../engine/connection.ts'
import { useBusyTasks } from '../state/live-runs.ts'
import { useDshConnected, useSnapshot } from '../state/snapshot.ts'
import { hasEnded, standingsOf } from './standing.ts'

/** A member with several tasks shows the first of these that any of them is in. */
const BUSY_STATUSES = ['active', 'unknown', 'needs', 'paused'] as const

export interface MemberStanding {
  member: Member
  status: (typeof BUSY_STATUSES)[number] | 'idle'
  /** The one that it is on, or else its latest. */
  task?: Task
  route: Partial<Route>
  tokens: number
  /** Absent unless a model that it used has a price. */
  money?: number
}

export function useMemberStandings(run: Run): MemberStanding[] {
  const defaultRoute = useSnapshot(({ settings }) => settings.defaultRoute)
  const prices = useSnapshot(({ settings }) => settings.prices)
  const catalogue = useSnapshot(({ dsh }) => (run.dsh === 'user' ? dsh.catalogue : undefined))
  // Without the engine, even a member that was idle may have started since.
  const isOutOfDate = useConnection(({ fault }) => fault !== undefined) && !hasEnded(run)
  const standings = Map.groupBy(standingsOf(run, useDshConnected(run.dsh)).values(), ({ task }) => task.attempt?.member)
  const busyTasks = useBusyTasks(run.id)
  const attempts = Map.groupBy(run.tasks.flatMap(attemptsOf), ({ member }) => member)

  return run.members.map((member) => {
    const latestFirst = (standings.get(member.name) ?? []).toSorted(
      (a, b) => (b.task.attempt?.startedAt ?? 0) - (a.task.attempt?.startedAt ?? 0),
    )
    const status = BUSY_STATUSES.find((busy) => latestFirst.some((standing) => standing.status === busy)) ?? 'idle'
    const task = (latestFirst.find((standing) => standing.status === status) ?? latestFirst[0])?.task
    // A pause cancels nothing, so a command may still be running.
    const isFinishingStep = status === 'paused' && busyTasks.some((id) => id === task?.id)
    const planned = catalogue ? resolveRoute(member, defaultRoute, catalogue) : member
    return {
      member,
      status: isOutOfDate ? 'unknown' : isFinishingStep ? 'active' : status,
      task,
      route: task?.attempt?.seat?.route ?? planned,
      tokens: tokensIn(usageOfAttempts(attempts.get(member.name) ?? [])),
      money: moneyOf(attempts.get(member.name) ?? [], prices),
    }
  })
}
