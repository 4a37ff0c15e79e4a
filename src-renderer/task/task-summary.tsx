// A task in two short lines, as its card and its panel both show it.
import type { ReactNode } from 'react'
import type { DshName } from '#shared/dsh.ts'
import { isCaptains } from '#shared/run/captain.ts'
import { acceptedHandIn, passed } from '#shared/run/lookup.ts'
import { tokensIn, usageOf } from '#shared/run/progress.ts'
import type { Task } from '#shared/run/run.ts'
import type { Remedy } from '#shared/run/waiting.ts'
import { Elapsed } from '../components/elapsed.tsx'
import { LineCounts } from '../components/line-counts.tsx'
import type { Status } from '../components/status-icon.tsx'
import { standingsOf } from '../run/standing.ts'
import { useActivity, useRunPart } from '../state/live-runs.ts'
import { useDshConnected } from '../state/snapshot.ts'
import { describeActivity, formatCount, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

interface TaskNews {
  task: Task
  status: Status
  /** What is happening, or why nothing is. Absent once the task is completed. */
  news?: string
  remedy?: Remedy
}

/** Other tasks' changes redraw nothing here. */
export function useTaskNews(run: string, dsh: DshName, id: string): TaskNews | undefined {
  const text = useText()
  const connected = useDshConnected(dsh)
  const standing = useRunPart(run, (held) => standingsOf(held, connected).get(id))
  const activity = useActivity(run, id)
  if (!standing) return undefined
  const { task, status, reason, remedy } = standing
  if (status === 'good') return { task, status }
  if (status === 'dropped') return { task, status, news: text.t('taskState.cancelled') }
  // A pause cancels nothing, so a command may still be running.
  const isFinishingStep = status === 'paused' && task.state === 'running' && activity
  if (isFinishingStep) return { task, status: 'active', news: describeActivity(text, activity) }
  if (reason) return { task, status, news: text.say(reason), remedy }
  return { task, status, news: activity ? describeActivity(text, activity) : text.t(`taskState.${task.state}`) }
}

export function TaskFacts({ task }: { task: Task }): ReactNode {
  const { t } = useText()
  const { attempt, candidates, derived } = task
  if (task.kind === 'approval') return t('captain.approval.facts')
  const round = derived && !isCaptains(task) && t('ui.task.round', { number: derived.round })
  if (!attempt) {
    const who = candidates.length === 1 ? candidates[0] : (task.role ?? t('ui.task.anyMember'))
    return joinFacts(who, t(`ui.task.kind.${task.kind}`), round)
  }
  const tokens = tokensIn(usageOf([task]))
  const handIns = attempt.handIns.length
  return (
    <>
      {joinFacts(attempt.member, round)} · <Elapsed from={attempt.startedAt} to={attempt.endedAt} />
      {tokens > 0 && ` · ${formatCount(tokens)}`}
      {task.earlier.length > 0 && ` · ${t('ui.task.attempt', { number: task.earlier.length + 1 })}`}
      {attempt.usesFallback && ` · ${t('ui.task.fallback')}`}
      {attempt.fullSessions.length > 0 && ` · ${t('ui.task.session', { number: attempt.fullSessions.length + 1 })}`}
      {handIns > 1 && ` · ${t('ui.task.handIn', { number: handIns })}`}
    </>
  )
}

export function TaskOutcome({ task }: { task: Task }): ReactNode {
  const { t } = useText()
  const handIn = acceptedHandIn(task) ?? task.attempt?.handIns.at(-1)
  const { verdict, findings = [] } = handIn?.submission ?? {}
  const files = handIn?.work?.files ?? []
  const checks = handIn?.checks.filter((check) => check.purpose === 'verify' && passed(check)).length ?? 0
  const waived = handIn?.waived?.length ?? 0
  const names = task.attempt?.artifacts?.map(({ name }) => name) ?? []
  if (task.kind === 'approval') return t('captain.approval.passed')
  // A verification that passed is better told by its checks.
  if (verdict && (task.kind === 'review' || (task.kind === 'verification' && verdict !== 'pass'))) {
    const count = findings.length > 0 && t('ui.review.findings', { count: findings.length })
    return (
      <span className={verdict === 'pass' ? undefined : 'text-bad'}>
        {joinFacts(t(`ui.review.verdict.${verdict}`), count)}
      </span>
    )
  }
  if (files.length + checks + waived === 0 && names.length > 0) return t('captain.outcome.wrote', { names })
  if (task.kind === 'plan') return t('captain.outcome.planned')
  return (
    <>
      {files.length > 0 ? <LineCounts changes={files} /> : t('ui.task.noChange')}
      {checks > 0 && ` · ${t('ui.task.checksPassed', { count: checks })}`}
      {waived > 0 && ` · ${t('ui.delivery.waivers', { count: waived })}`}
      {checks + waived === 0 && files.length > 0 && ` · ${t('ui.task.unchecked')}`}
    </>
  )
}
