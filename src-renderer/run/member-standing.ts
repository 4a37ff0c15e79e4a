// Where each member of a run stands, from the tasks that it has worked on.
import type { Route } from '#shared/dsh.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { NO_CATALOGUE } from '#shared/models/advice.ts'
import { chooseRoute, type RouteChoice, type RouteRequest, settingsOn } from '#shared/models/choose.ts'
import type { Member } from '#shared/plan/plan.ts'
import { moneyOf } from '#shared/run/budget.ts'
import { teamOf } from '#shared/run/captain.ts'
import { attemptsOf, isFinished } from '#shared/run/lookup.ts'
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
  /** The one that it last ran on, or else the one that its first task would get. */
  route: Route
  reasons: Message[]
  tokens: number
  /** Absent unless a model that it used has a price. */
  money?: number
}

export function useMemberStandings(run: Run): MemberStanding[] {
  const settings = settingsOn(
    run.dsh,
    useSnapshot((snapshot) => snapshot.settings),
  )
  const catalogue = useSnapshot(({ dsh }) => (run.dsh === 'user' && dsh.catalogue) || NO_CATALOGUE)
  // Without the engine, even a member that was idle may have started since.
  const isOutOfDate = useConnection(({ fault }) => fault !== undefined) && !hasEnded(run)
  const standings = Map.groupBy(standingsOf(run, useDshConnected(run.dsh)).values(), ({ task }) => task.attempt?.member)
  const busyTasks = useBusyTasks(run.id)
  const attempts = Map.groupBy(run.tasks.flatMap(attemptsOf), ({ member }) => member)

  return teamOf(run).map((member) => {
    const latestFirst = (standings.get(member.name) ?? []).toSorted(
      (a, b) => (b.task.attempt?.startedAt ?? 0) - (a.task.attempt?.startedAt ?? 0),
    )
    const status = BUSY_STATUSES.find((busy) => latestFirst.some((standing) => standing.status === busy)) ?? 'idle'
    const task = (latestFirst.find((standing) => standing.status === status) ?? latestFirst[0])?.task
    // A pause cancels nothing, so a command may still be running.
    const isFinishingStep = status === 'paused' && busyTasks.some((id) => id === task?.id)
    const own = (attempts.get(member.name) ?? []).toSorted((a, b) => b.startedAt - a.startedAt)
    const seat = task?.attempt?.seat ?? own.find((attempt) => attempt.seat)?.seat
    const { route, reasons = [] } = seat ?? plannedFor(run, { member, settings, catalogue })
    return {
      member,
      status: isOutOfDate ? 'unknown' : isFinishingStep ? 'active' : status,
      task,
      route,
      reasons,
      tokens: tokensIn(usageOfAttempts(own)),
      money: moneyOf(own, settings.prices),
    }
  })
}

function plannedFor(run: Run, request: Pick<RouteRequest, 'member' | 'settings' | 'catalogue'>): RouteChoice {
  const task = run.tasks.find((other) => !isFinished(other) && other.candidates.includes(request.member.name))
  const authors = (task?.reviews ?? []).flatMap((id) => {
    const work = run.tasks.find((other) => other.id === id)
    const member = run.members.find(({ name }) => name === work?.candidates[0])
    return work?.attempt?.seat?.route ?? (member ? chooseRoute({ ...request, member, task: work }).route : [])
  })
  const { route, reasons } = chooseRoute({ ...request, task, authors })
  return { route, reasons: [message('models.planned'), ...reasons] }
}
