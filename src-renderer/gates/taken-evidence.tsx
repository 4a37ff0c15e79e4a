import type { ReactNode } from 'react'
import { taskById } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { CommandButton } from '../components/command-controls.tsx'
import { CopyButton } from '../components/copy-button.tsx'
import { laneCommands } from '../run/lane-commands.ts'
import { useText } from '../text/use-text.ts'
import { RefusalEvidence } from './evidence.tsx'

/** Where the person works, and why the last hand-in came back. */
export function TakenEvidence({ run, task: id }: { run: Run; task: string }): ReactNode {
  const text = useText()
  const { t } = text
  const { attempt, state, kind } = taskById(run, id)
  if (!attempt?.seat) return null
  const { seat, handIns, member } = attempt
  const { editor, terminal } = laneCommands(text, run.id, id)
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <div className="flex min-w-0 grow basis-64 items-center gap-1 rounded-md border bg-card pl-2.5">
          <code className="min-w-0 grow py-1 wrap-anywhere select-all">{seat.lane}</code>
          <CopyButton label={t('ui.gate.taken.copy')} text={seat.lane} />
        </div>
        <CommandButton command={editor} />
        <CommandButton command={terminal} />
      </div>
      {state === 'running' && <p className="text-small text-muted">{t('ui.gate.taken.shared', { member })}</p>}
      {kind === 'review' && <p className="text-small text-muted">{t('ui.gate.taken.passes')}</p>}
      {handIns.at(-1)?.objection && (
        <div>
          <p className="text-small font-semibold text-bad">
            {t('ui.handIn.title.refused', { number: handIns.length })}
          </p>
          <RefusalEvidence run={run} task={id} />
        </div>
      )}
    </>
  )
}
