// One member's work in a run: each of its attempts in order, with the conversation of the chosen one.
import { clsx } from 'clsx'
import { ArrowUpRight, UserRound } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { IconButton } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { type Status, StatusIcon } from '../../components/status-icon.tsx'
import { SidePanel } from '../../run/side-panel.tsx'
import { standingsOf } from '../../run/standing.ts'
import { navigate } from '../../state/navigation.ts'
import { useDshConnected } from '../../state/snapshot.ts'
import { formatMoment, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { asOfAttempt } from '../attempt-picker.tsx'
import { ConversationTab } from './conversation-tab.tsx'

export function MemberPanel({ run, name }: { run: Run; name: string }): ReactNode {
  const text = useText()
  const { t } = text
  const standings = standingsOf(run, useDshConnected(run.dsh))
  const work = run.tasks
    .flatMap((task) => attemptsOf(task).map((attempt, index) => ({ task, attempt, number: index + 1 })))
    .filter(({ attempt }) => attempt.member === name)
    .toSorted((a, b) => a.attempt.startedAt - b.attempt.startedAt)
  // Until the reader chooses, the panel moves on with the member.
  const [chosen, choose] = useState<string>()
  const shown = work.find(({ attempt }) => attempt.id === chosen) ?? work.at(-1)
  const statusOf = (one?: (typeof work)[number]): Status =>
    (one && one.attempt === one.task.attempt && standings.get(one.task.id)?.status) || 'idle'
  const role = [...run.members, ...run.formerMembers].find((member) => member.name === name)?.role
  const count = new Set(work.map(({ task }) => task)).size

  return (
    <SidePanel
      run={run.id}
      title={name}
      status={statusOf(work.at(-1))}
      caption={joinFacts(role, count > 0 && t('conversation.member.tasks', { count }))}
    >
      {shown ? (
        <>
          <ol aria-label={t('conversation.member.work')} className="max-h-40 shrink-0 overflow-y-auto border-b p-2">
            {work.map((one) => {
              const { task, attempt, number } = one
              return (
                <li key={attempt.id} className={clsx('flex items-center rounded-md', one === shown && 'bg-hover')}>
                  <button
                    type="button"
                    aria-current={one === shown}
                    onClick={() => choose(attempt.id)}
                    className="flex min-w-0 grow items-center gap-2 rounded-md px-2 py-1 text-left -outline-offset-2"
                  >
                    <StatusIcon status={statusOf(one)} />
                    <span className="grow truncate">{task.title}</span>
                    <span className="shrink-0 text-small text-muted">
                      {joinFacts(
                        task.earlier.length > 0 && t('ui.attempt.number', { number }),
                        attempt !== task.attempt && t('ui.attempt.givenUp'),
                        formatMoment(text, attempt.startedAt),
                      )}
                    </span>
                  </button>
                  <IconButton
                    icon={ArrowUpRight}
                    label={t('conversation.member.openTask')}
                    onClick={() => navigate({ screen: 'run', run: run.id, panel: { kind: 'task', task: task.id } })}
                  />
                </li>
              )
            })}
          </ol>
          <div className="min-h-0 grow">
            <ConversationTab run={run} task={asOfAttempt(shown.task, shown.attempt.id)} />
          </div>
        </>
      ) : (
        <EmptyState icon={UserRound} title={t('conversation.member.idle')} hint={t('conversation.member.idleHint')} />
      )}
    </SidePanel>
  )
}
