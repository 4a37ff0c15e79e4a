// On the New run screen: the set-up to approve, or one line for the one that was.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Setup } from '#shared/setup.ts'
import { CommandButton } from '../components/command-controls.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { setupCommand } from './setup-command.ts'
import { SetupEditor } from './setup-editor.tsx'
import { useProposal } from './use-proposal.ts'

const TYPING_PAUSE_MS = 250

/** Give it a new `key` for each path. It stays out of sight for a path that is no repository. */
export function SetupCard({ workspace }: { workspace: string }): ReactNode {
  const [isTyped, setTyped] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setTyped(true), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [])
  return isTyped && workspace !== '' && <Proposal workspace={workspace} />
}

function Proposal({ workspace }: { workspace: string }): ReactNode {
  const { t } = useText()
  const proposal = useProposal(workspace).value
  const card = useRef<HTMLElement>(null)
  if (!proposal) return null
  const { approved, suggested, manifests } = proposal
  if (!approved && suggested.prepare.length + suggested.checks.length === 0) return null
  return (
    <section
      ref={card}
      tabIndex={-1}
      aria-label={t('ui.setup.title')}
      className="rounded-lg border bg-shade outline-none"
    >
      {approved ? (
        <Approved workspace={workspace} setup={approved} />
      ) : (
        <div className="space-y-3 px-4 py-3">
          <div>
            <h2 className="font-semibold">{t('ui.setup.title')}</h2>
            <p className="text-muted">{t('ui.setup.suggested', { manifests })}</p>
          </div>
          {/* The button that has the keyboard is about to go. */}
          <SetupEditor workspace={workspace} proposal={proposal} onApproved={() => card.current?.focus()} />
        </div>
      )}
    </section>
  )
}

function Approved({ workspace, setup }: { workspace: string; setup: Setup }): ReactNode {
  const text = useText()
  const commands = joinFacts(...setup.prepare, ...setup.checks)
  return (
    <div className="flex items-center gap-2 py-1 pr-1 pl-3">
      <StatusIcon status="good" />
      <h2 className="shrink-0 font-medium">{text.t('ui.setup.approved')}</h2>
      <code title={commands} className="grow truncate text-muted">
        {commands}
      </code>
      <CommandButton look="quiet" command={{ ...setupCommand(text, workspace), label: text.t('ui.setup.change') }} />
    </div>
  )
}
