// A repository's set-up, to change and approve. It is no form, since the New run screen shows it inside one.
import { type ReactNode, useId, useState } from 'react'
import type { Setup, SetupProposal } from '#shared/setup.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { Tick } from '../components/tick.tsx'
import { call } from '../engine/connection.ts'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'
import { type CommandRow, CommandRows } from './command-rows.tsx'

interface SetupDraft {
  prepare: CommandRow[]
  checks: CommandRow[]
  copy: string[]
}

function draftOf({ prepare, checks, exclusive, copy }: Setup): SetupDraft {
  const rowsOf = (commands: string[]): CommandRow[] =>
    commands.map((command, key) => ({ key, command, isExclusive: exclusive.includes(command) }))
  return { prepare: rowsOf(prepare), checks: rowsOf(checks), copy }
}

function commandsOf(rows: CommandRow[]): string[] {
  return rows.map(({ command }) => command.trim()).filter(Boolean)
}

function setupOf({ prepare, checks, copy }: SetupDraft, before: Setup): Setup {
  // A plan's own commands can be exclusive too, and have no row here.
  const unlisted = before.exclusive.filter((command) => ![...before.prepare, ...before.checks].includes(command))
  const ticked = commandsOf([...prepare, ...checks].filter(({ isExclusive }) => isExclusive))
  return { prepare: commandsOf(prepare), checks: commandsOf(checks), exclusive: [...unlisted, ...ticked], copy }
}

interface SetupEditorProps {
  workspace: string
  proposal: SetupProposal
  onApproved: () => void
}

export function SetupEditor({ workspace, proposal, onApproved }: SetupEditorProps): ReactNode {
  const { t } = useText()
  const { approved, suggested, ignored } = proposal
  const before = approved ?? suggested
  const [draft, setDraft] = useState(() => draftOf(before))
  const saving = useAction(async () => {
    const { path } = await call('addWorkspace', { path: workspace })
    await call('saveSetup', { workspace: path, setup: setupOf(draft, before) })
    onApproved()
  })
  const copyable = [...new Set([...before.copy, ...ignored])]
  const tick = (path: string, isTicked: boolean): void =>
    setDraft({ ...draft, copy: isTicked ? [...draft.copy, path] : draft.copy.filter((other) => other !== path) })

  return (
    <div className="space-y-2">
      {(['prepare', 'checks'] as const).map((list) => (
        <Part key={list} name={list}>
          <CommandRows list={list} rows={draft[list]} onChange={(rows) => setDraft({ ...draft, [list]: rows })} />
        </Part>
      ))}
      {copyable.length > 0 && (
        <Part name="copy">
          <div className="flex max-h-28 flex-wrap content-start gap-x-4 overflow-y-auto px-1.5 py-1">
            {copyable.map((path) => (
              <Tick key={path} checked={draft.copy.includes(path)} onTick={(isTicked) => tick(path, isTicked)}>
                <code className="wrap-anywhere">{path}</code>
              </Tick>
            ))}
          </div>
        </Part>
      )}
      <Problems refusal={saving.refusal} />
      <div className="flex items-center gap-3 border-t pt-3">
        <p className="grow text-small text-muted">{t('ui.setup.approveHint')}</p>
        <Button look="primary" busy={saving.busy} onClick={() => saving.start()}>
          {t('ui.setup.approve')}
        </Button>
      </div>
    </div>
  )
}

function Part({ name, children }: { name: keyof SetupDraft; children: ReactNode }): ReactNode {
  const { t } = useText()
  const id = useId()
  return (
    <fieldset aria-labelledby={id} className="grid min-w-0 grid-cols-[9rem_minmax(0,1fr)] gap-x-3">
      <div className="py-1">
        <p id={id} className="font-medium">
          {t(`ui.setup.${name}.title`)}
        </p>
        <p className="text-small text-muted">{t(`ui.setup.${name}.hint`)}</p>
      </div>
      {children}
    </fieldset>
  )
}
