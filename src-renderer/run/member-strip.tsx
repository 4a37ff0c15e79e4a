import type { ReactNode } from 'react'
import type { Route } from '#shared/dsh.ts'
import type { Member } from '#shared/plan/plan.ts'
import { resolveRoute } from '#shared/plan/route.ts'
import { tokensIn, usageOfMember } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { StatusIcon } from '../components/status-icon.tsx'
import { openTask } from '../state/navigation.ts'
import { useDshConnected, useSnapshot } from '../state/snapshot.ts'
import { formatCount, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { standingsOf } from './standing.ts'

/** A member with several tasks shows the first of these that any of them is in. */
const BUSY_STATUSES = ['active', 'unknown', 'needs'] as const

export function MemberStrip({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  return (
    <ul
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
      tabIndex={0}
      aria-label={t('ui.members.label')}
      className="flex shrink-0 overflow-x-auto border-t px-2.5 py-1 -outline-offset-2"
    >
      {run.members.map((member) => (
        <li key={member.name} className="max-w-56 min-w-39 flex-1">
          <MemberChip run={run} member={member} />
        </li>
      ))}
    </ul>
  )
}

function MemberChip({ run, member }: { run: Run; member: Member }): ReactNode {
  const { t } = useText()
  const defaultRoute = useSnapshot(({ settings }) => settings.defaultRoute)
  const catalogue = useSnapshot(({ dsh }) => (run.dsh === 'user' ? dsh.catalogue : undefined))
  const planned: Partial<Route> = catalogue ? resolveRoute(member, defaultRoute, catalogue) : member
  const latestFirst = [...standingsOf(run, useDshConnected(run.dsh)).values()]
    .filter(({ task }) => task.attempt?.member === member.name)
    .toSorted((a, b) => (b.task.attempt?.startedAt ?? 0) - (a.task.attempt?.startedAt ?? 0))
  const status = BUSY_STATUSES.find((busy) => latestFirst.some((standing) => standing.status === busy)) ?? 'idle'
  const task = (latestFirst.find((standing) => standing.status === status) ?? latestFirst[0])?.task
  const route = latestFirst.map((standing) => standing.task.attempt?.seat?.route).find(Boolean) ?? planned
  const tokens = tokensIn(usageOfMember(run, member.name))
  const state = t(`ui.members.${status}`)
  const model = joinFacts(route.model ?? t('ui.members.defaultModel'), route.effort)
  const facts = (
    <>
      <span className="flex items-center gap-1">
        <StatusIcon status={status} label={state} className="size-3" />
        <span className="truncate font-semibold">{member.name}</span>
        <span className="min-w-0 flex-1 truncate">{joinFacts(member.role, tokens > 0 && formatCount(tokens))}</span>
      </span>
      <span title={model} className="block truncate text-muted">
        {model}
      </span>
    </>
  )
  if (!task) return <div className="px-1.5 py-1 text-small">{facts}</div>
  return (
    <button
      type="button"
      title={joinFacts(state, task.title)}
      onClick={() => openTask(run.id, task.id)}
      className="block w-full rounded-md px-1.5 py-1 text-left text-small hover:bg-hover"
    >
      {facts}
    </button>
  )
}
