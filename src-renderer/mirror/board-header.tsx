import { ArrowRight, Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Message } from '#shared/i18n/message.ts'
import { type MirrorBoard, runFacts, titleOf } from '#shared/mirror.ts'
import { CommandButton, CommandMenu } from '../components/command-controls.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { editNewPlan } from '../editor/drafts.ts'
import { call } from '../engine/connection.ts'
import type { Command } from '../state/commands.ts'
import { joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { runStanding } from './standing.ts'
import { RunHeading } from '../run/run-heading.tsx'

const MOST_PROBLEMS_UNFOLDED = 4

export function BoardHeader({ board }: { board: MirrorBoard }): ReactNode {
  const text = useText()
  const { t } = text
  const { source, workspace } = board
  const { status, label } = runStanding(board, text)
  const title = titleOf(board, text)
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-2 px-4 pt-2.5 pb-1">
      <RunHeading title={title} status={status} label={label}>
        <span>{joinFacts(...runFacts(board, text))}</span>
        {workspace && <span title={workspace}>{lastSegment(workspace)}</span>}
        <span
          title={t('mirror.screen.readOnlyHint', { source })}
          className="flex items-center gap-1 font-medium text-ink"
        >
          <Lock aria-hidden className="size-3" />
          {joinFacts(source, t('mirror.screen.readOnly'))}
        </span>
      </RunHeading>
      <ContinueHere board={board} />
    </header>
  )
}

/** A board that spans workspaces is continued in one at a time. */
function ContinueHere({ board: { key: team, workspace: own, continuesIn } }: { board: MirrorBoard }): ReactNode {
  const { t } = useText()
  const [first, ...others] = continuesIn.map((workspace): Command => ({
    id: `continue ${team} ${workspace}`,
    label: own ? t('mirror.screen.continue') : t('mirror.screen.continueIn', { workspace: lastSegment(workspace) }),
    hint: joinFacts(t('mirror.screen.continueHint'), workspace),
    icon: ArrowRight,
    perform: async () => editNewPlan(workspace, { plan: await call('planFromMirror', { team, workspace }) }),
  }))
  return (
    <>
      {first && <CommandButton command={first} />}
      {others.length > 0 && <CommandMenu label={t('mirror.screen.continue')} commands={others} />}
    </>
  )
}

export function BoardProblems({ problems }: { problems: Message[] }): ReactNode {
  const { t, say } = useText()
  if (problems.length === 0) return null
  const title = t('mirror.screen.problems', { count: problems.length })
  return (
    <section
      aria-label={title}
      className="mx-4 mt-3 shrink-0 rounded-lg border border-needs-line bg-needs-soft px-3 py-1"
    >
      <Disclosure
        startsOpen={problems.length <= MOST_PROBLEMS_UNFOLDED}
        summary={
          <>
            <StatusIcon status="needs" />
            <strong className="font-semibold">{title}</strong>
          </>
        }
      >
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
        <ul tabIndex={0} className="max-h-[25vh] space-y-0.5 overflow-y-auto pl-5 text-small wrap-anywhere">
          {problems.map((problem, index) => (
            <li key={index}>{say(problem)}</li>
          ))}
        </ul>
      </Disclosure>
    </section>
  )
}
